//! `usl draw`.

use roxmltree::{Document, Node};

use crate::folder::Folder;

const GRAPH: &str = "/// </desc><script>\u{1}
graph g
blackboard { p: float }
task dig
root -> pick
choice pick { /// <b> & \"c\"
    evaluator a { when p < 1 && p > 0, p: power } -> do chores else other -> dig
}
sequence chores = dig -> other
sequence other = wait(1s)
sequence spare = dig -> other";

fn of_class<'a>(document: &'a Document, class: &str) -> Vec<Node<'a, 'a>> {
    let has_class = |node: &Node| node.attribute("class").is_some_and(|all| all.split(' ').any(|it| it == class));
    document.descendants().filter(has_class).collect()
}

fn titles(svg: &str) -> Vec<String> {
    of_class(&Document::parse(svg).unwrap(), "title").iter().map(|title| title.text().unwrap().into()).collect()
}

#[test]
fn each_node_is_a_card_and_the_unreachable_are_greyed() {
    let folder = Folder::with(&[("g.usl", GRAPH)]);
    folder.usl("draw g.usl --out pictures/g.svg").success();
    let svg = folder.read("pictures/g.svg");
    assert_eq!(titles(&svg), ["root", "pick", "chores", "other", "spare"]);
    let document = Document::parse(&svg).unwrap();
    assert_eq!(of_class(&document, "arrow").len(), 5);
    let [card, arrow] = of_class(&document, "unreachable")[..] else { panic!("{svg}") };
    assert!(card.descendants().any(|node| node.text() == Some("spare")) && arrow.has_tag_name("path"));
    assert!(document.descendants().any(|node| node.text() == Some("<b> & \"c\"")) && !svg.contains("<script"));
}

#[test]
fn a_plot_follows_its_curve() {
    let svg = Folder::with(&[("g.usl", GRAPH)]).usl("draw g.usl").success();
    let document = Document::parse(&svg).unwrap();
    let line = document.descendants().find(|node| node.has_tag_name("polyline")).unwrap();
    let numbers: Vec<f32> = line.attribute("points").unwrap().split([' ', ',']).map(|it| it.parse().unwrap()).collect();
    let &[left, bottom, .., right, top] = &numbers[..] else { panic!("{svg}") };
    for point in numbers.chunks(2) {
        let (x, y) = ((point[0] - left) / (right - left), (bottom - point[1]) / (bottom - top));
        assert!(top < bottom && (y - x * x).abs() < 0.01);
    }
}

#[test]
fn a_part_can_be_drawn_alone() {
    let folder = Folder::with(&[("g.usl", GRAPH)]);
    assert_eq!(titles(&folder.usl("draw g.usl --from chores").success()), ["chores", "other"]);
    assert_eq!(titles(&folder.usl("draw g.usl --depth 1").success()), ["root", "pick"]);
    assert!(folder.usl("draw g.usl --from chore").failure(2).contains("did you mean `chores`?"));
    folder.usl("draw g.usl --out g.usl").failure(2);
    assert_eq!(folder.read("g.usl"), GRAPH);
}

#[test]
fn the_picture_grows_in_proportion_to_a_ladder() {
    let size = |rungs: usize| {
        let rung = |at| format!("choice c{at} {{ evaluator on {{ when go }} -> c{} }} -> c{rungs}\n", at + 1);
        let ladder: String = (0..rungs).map(rung).collect();
        let graph = format!("graph g blackboard {{ go: bool }} root -> c0 {ladder} sequence c{rungs} = wait(1s)");
        Folder::with(&[("g.usl", &graph)]).usl("draw g.usl").success().len()
    };
    assert!(size(60) < 7 * size(10));
}

#[test]
fn comments_stay_out_of_a_step() {
    let graph = "graph g task go(a: int, b: int) root -> go(a: 1, /* see https://example.org */ b: 2 // why\n+ 3)";
    assert!(Folder::with(&[("g.usl", graph)]).usl("draw g.usl").success().contains(">go(a: 1, b: 2 + 3)<"));
}
