//! Reads a model from the TOML that a designer writes.

use indexmap::IndexMap;
use serde::Deserialize;
use toml::Spanned;

use crate::{Error, Model, Settings};

const MAX_BYTES: usize = 1 << 20;

#[derive(Deserialize)]
struct Header {
    version: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: Option<u32>,
    traits: IndexMap<String, f32>,
    classes: IndexMap<String, IndexMap<Spanned<String>, u8>>,
    #[serde(default)]
    settings: Settings,
}

impl Model {
    /// Reads a model from the contents of a TOML file, in UTF-8 or in UTF-16 with a byte-order mark.
    ///
    /// ```
    /// let model = usgraph_immunity::Model::from_toml(
    ///     "traits = { courage = 2, greed = 1 }
    ///      classes = { knight = { courage = 100 }, thief = { greed = 100 } }
    ///      settings = { points = 100, scale = 60 }",
    /// )?;
    /// assert_eq!(model.classes(), ["knight", "thief"]);
    /// # Ok::<(), usgraph_immunity::Error>(())
    /// ```
    ///
    /// # Errors
    /// The text is over 1 MiB, is not such a file, or describes a model that [`Model::new`] refuses.
    pub fn from_toml(contents: impl AsRef<[u8]>) -> Result<Self, Error> {
        let text = decode(contents.as_ref())?;
        let located = |error: toml::de::Error| Error::BadModel(error.to_string().trim_end().to_owned());
        if let Some(version @ (0 | 2..)) = toml::from_str::<Header>(&text).map_err(located)?.version {
            return Err(Error::BadModel(format!("the file has version {version}, and this release reads version 1")));
        }
        let file: File = toml::from_str(&text).map_err(located)?;
        let mut classes = Vec::new();
        for (class, values) in &file.classes {
            if let Some(unknown) = values.keys().find(|name| !file.traits.contains_key(name.get_ref())) {
                let line = text[..unknown.span().start].matches('\n').count() + 1;
                let name = unknown.get_ref();
                return Err(Error::BadModel(format!(
                    "line {line}: `{name}` in the class `{class}` is not in [traits]"
                )));
            }
            let antigen = file.traits.keys().map(|name| values.get(name.as_str()).copied().unwrap_or(0));
            // One more than the limit is enough for the model's own check to refuse.
            classes.push((class, antigen.take(crate::model::MAX_TRAITS + 1).collect::<Vec<u8>>()));
        }
        Self::new(file.traits, classes, file.settings)
    }
}

fn decode(bytes: &[u8]) -> Result<String, Error> {
    if bytes.len() > MAX_BYTES {
        return Err(Error::BadModel("the file is larger than the limit of 1 MiB".into()));
    }
    // A byte-order mark overrides the encoding.
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed || text.contains('\0') {
        return Err(Error::BadModel(
            "the file is not UTF-8, or UTF-16 with a byte-order mark; save it as UTF-8".into(),
        ));
    }
    // Text pasted from a web page brings non-breaking spaces, which TOML's own message would not name.
    Ok(text.replace('\u{a0}', " "))
}
