//! Long runs of random edits, which must each do just what they say.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::client::Client;

const TIDY: &str = "// keep
graph g
task a // keep
task b(n: int)

/// Starts. // keep
root -> try a -> top

sequence s = a // note
    -> b(1) else a

choice top(rethink: 1s) {
    evaluator one {} -> do s -> a else low // note
    evaluator two {} -> low finally set()
} -> s

choice low { evaluator x {} -> b(n: 2), evaluator y {} }
// keep
";
const BLOCKS: &str = "graph g // keep
task a task b(n: int)
root -> loop { try do top -> all { a, b(1) -> { a finally a } } } -> s(1)
sequence s(n: int) = if 1 > 0 { a } else if true { b(3) } else { within(1s) { a } else { a -> a } } finally a
choice top {
    evaluator one {} -> race {
        repeat(2) { a },
        wait(0s),
    } -> a
    evaluator two {} -> attempt(2) { s(2) }
}
// keep
";
const CRAMPED: &str = "graph g/* keep */task a task b(n:int)root->a->top sequence s=a->b(1)else a choice top{evaluator one{}->do s,evaluator two{}->s}->a// keep";

fn parts(answer: &Value) -> BTreeMap<&str, &Value> {
    answer["model"]["parts"].as_array().unwrap().iter().map(|part| (part["id"].as_str().unwrap(), part)).collect()
}

#[test]
fn edits_keep_the_text_sound_and_lose_nothing() {
    let client = Client::with(&[]);
    let mut state = 7_u64;
    let mut below = |count: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % count
    };
    let mut made = 0;
    for start in [TIDY, CRAMPED, BLOCKS, BLOCKS].repeat(5) {
        let mut before = client.change(start, json!({})).unwrap();
        for _ in 0..30 {
            let (text, old) = (before["text"].as_str().unwrap(), parts(&before));
            let of = |kinds: &[&str]| -> Vec<&str> {
                old.iter()
                    .filter(|(_, part)| kinds.iter().any(|kind| part["kind"] == *kind) && part["draft"].is_null())
                    .map(|(id, _)| *id)
                    .collect()
            };
            let (steps, all) =
                (of(&["step", "rescue"]), of(&["root", "step", "rescue", "choice", "sequence", "evaluator", "arm"]));
            let [from, to, other] = [(); 3].map(|()| all[below(all.len())]);
            let port =
                if old[from]["kind"] == "step" && old[from]["name"] != "if" && below(3) == 0 { "else" } else { "next" };
            let edit = match below(16) {
                0..=4 => json!({ "op": "connect", "from": from, "port": port, "to": to }),
                5 => json!({ "op": "disconnect", "from": from, "port": port }),
                6 => json!({ "op": "delete", "targets": [from, other] }),
                7 => json!({ "op": "add", "kind": "step", "name": "b" }),
                8 if old[from]["kind"] == "choice" => json!({ "op": "add", "kind": "evaluator", "parent": from }),
                10 | 11 => json!({ "op": "insert", "from": from, "target": to }),
                12 => {
                    let word = ["loop", "race", "if", "group"][below(4)];
                    json!({ "op": "wrap", "word": word, "targets": [from] })
                }
                13 => json!({ "op": "unwrap", "target": from }),
                14 if old[from]["block"] == true => json!({ "op": "add", "kind": "arm", "parent": from }),
                14 | 15 => json!({ "op": "place", "target": from, "to": to }),
                _ => {
                    json!({ "op": "paste", "text": client.copy(text, &[from, to, other]) })
                }
            };
            let after = match client.change(text, json!({ "edits": [edit] })) {
                Ok(after) => after,
                Err(refusal) => {
                    assert!(
                        ["A ", "An ", "That is not a block"].iter().any(|start| refusal.starts_with(start))
                            || refusal.contains("cycle"),
                        "{refusal}\n{edit}\n{text}"
                    );
                    continue;
                }
            };
            let (now, new) = (after["text"].as_str().unwrap(), parts(&after));
            let context = format!("{edit}\n{text}\n-----\n{now}");
            let moved = |id| after["moves"][id].as_str().unwrap_or(id);
            let problems = after["model"]["problems"].to_string();
            assert!(
                !problems.contains("E0001") && !problems.contains("cycle") && !problems.contains("E0003"),
                "{problems}\n{context}"
            );
            assert_eq!(now.matches("keep").count(), start.matches("keep").count(), "{context}");
            if edit["op"] != "delete" && edit["op"] != "unwrap" {
                steps.iter().for_each(|&id| assert_eq!(new[moved(id)]["name"], old[id]["name"], "{context}"));
            }
            if edit["op"] == "connect" {
                let target = new[moved(from)]["links"][port].as_str().unwrap();
                let node = new[target]["links"]["calls"].as_str().filter(|_| target != moved(to)).unwrap_or(target);
                assert!(node == moved(to) || new[node]["links"]["next"] == moved(to), "{context}");
            }
            if below(4) == 0 {
                let afresh = client.change(now, json!({})).unwrap();
                assert_eq!(after["model"]["problems"], afresh["model"]["problems"], "{context}");
            }
            made += 1;
            before = after;
        }
    }
    assert!(made > 180, "only {made} edits were made");
}
