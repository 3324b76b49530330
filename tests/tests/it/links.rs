//! Every relative link in the manual leads to a file, and every anchor to a heading.

use std::fs;
use std::path::Path;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::manual::{ROOT, all_pages};

fn events(page: &str) -> Parser<'_> {
    Parser::new_ext(page, Options::ENABLE_TABLES)
}

/// The targets of links and images, and of `href` and `src` in HTML.
fn targets(page: &str) -> Vec<String> {
    let mut targets = Vec::new();
    for event in events(page) {
        match event {
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                targets.push(dest_url.into_string())
            }
            Event::Html(html) | Event::InlineHtml(html) => {
                let rests = [" href=\"", " src=\""].into_iter().flat_map(|attribute| html.split(attribute).skip(1));
                targets.extend(rests.filter_map(|rest| Some(rest.split_once('"')?.0.to_owned())));
            }
            _ => {}
        }
    }
    targets
}

/// As GitHub makes them: lower case, without punctuation, and numbered when repeated.
fn anchors(page: &str) -> Vec<String> {
    let (mut anchors, mut heading) = (Vec::new(), String::new());
    for event in events(page) {
        match event {
            Event::Start(Tag::Heading { .. }) => heading.clear(),
            Event::Text(text) | Event::Code(text) => heading += &text,
            Event::End(TagEnd::Heading(_)) => {
                let mut plain = heading.to_lowercase().replace(' ', "-");
                plain.retain(|c| c.is_alphanumeric() || "-_".contains(c));
                let mut names = std::iter::once(plain.clone()).chain((1..).map(|n| format!("{plain}-{n}")));
                anchors.extend(names.find(|name| !anchors.contains(name)));
            }
            _ => {}
        }
    }
    anchors
}

fn resolves(page: &Path, target: &str) -> bool {
    let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
    let path = if file.is_empty() { page.to_owned() } else { page.with_file_name(file) };
    if anchor.is_empty() || path.extension().is_none_or(|extension| extension != "md") {
        return path.exists();
    }
    fs::read_to_string(path).is_ok_and(|text| anchors(&text).iter().any(|found| found == anchor))
}

#[test]
fn links_in_the_manual_resolve() {
    let (mut broken, mut seen) = (Vec::new(), 0);
    for page in all_pages() {
        for target in targets(&fs::read_to_string(&page).unwrap()).iter().filter(|target| !target.contains(':')) {
            seen += 1;
            if !resolves(&page, target) {
                broken.push(format!("{}: {target}", page.strip_prefix(ROOT).unwrap().display()));
            }
        }
    }
    assert!(broken.is_empty(), "{broken:#?}");
    assert!(seen > 0, "the manual's links are found");
}

#[test]
fn links_and_anchors_are_read_as_github_reads_them() {
    let page = "# `usl run`, again\n\n# usl run again\n\n```\n# [no](no.md)\n```\n\n[a](a.md#b) <img src=\"c.png\">";
    assert_eq!(anchors(page), ["usl-run-again", "usl-run-again-1"]);
    assert_eq!(targets(page), ["a.md#b", "c.png"]);
}
