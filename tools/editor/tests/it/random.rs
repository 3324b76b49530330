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
    for start in [TIDY, CRAMPED].repeat(6) {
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
                (of(&["step", "rescue"]), of(&["root", "step", "rescue", "choice", "sequence", "evaluator"]));
            let [from, to, other] = [(); 3].map(|()| all[below(all.len())]);
            let port = if old[from]["kind"] == "step" && below(3) == 0 { "else" } else { "next" };
            let edit = match below(10) {
                0..=4 => json!({ "op": "connect", "from": from, "port": port, "to": to }),
                5 => json!({ "op": "disconnect", "from": from, "port": port }),
                6 => json!({ "op": "delete", "targets": [from, other] }),
                7 => json!({ "op": "add", "kind": "step", "name": "b" }),
                8 if old[from]["kind"] == "choice" => json!({ "op": "add", "kind": "evaluator", "parent": from }),
                _ => {
                    json!({ "op": "paste", "text": client.copy(text, &[from, to, other]) })
                }
            };
            let after = match client.change(text, json!({ "edits": [edit] })) {
                Ok(after) => after,
                Err(refusal) => {
                    assert!(refusal.starts_with("A ") || refusal.contains("cycle"), "{refusal}\n{edit}\n{text}");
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
            if edit["op"] != "delete" {
                steps.iter().for_each(|&id| assert_eq!(new[moved(id)]["name"], old[id]["name"], "{context}"));
            }
            if edit["op"] == "connect" {
                let target = new[moved(from)]["links"][port].as_str().unwrap();
                assert!(target == moved(to) || new[target]["links"]["next"] == moved(to), "{context}");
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
