//! Players' accounts and ratings, kept in one XML file.

use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::session::read_limited;

const MAX_BYTES: u64 = 4 << 20;

/// One player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Account {
    /// Names the account's files, so that a player's name never becomes a path.
    #[serde(rename = "@id")]
    pub id: u32,
    /// What the player is called.
    #[serde(rename = "@name")]
    pub name: String,
    /// The most that one of the player's ships has been worth: coins, cargo and modules.
    #[serde(rename = "@rating", default)]
    pub rating: u32,
    /// How many sessions the player has started. The last is the one that resumes.
    #[serde(rename = "@sessions", default)]
    pub sessions: u32,
    /// Ships that the player has destroyed.
    #[serde(rename = "@destroyed", default)]
    pub destroyed: u32,
    /// Ships that the player has lost.
    #[serde(rename = "@lost", default)]
    pub lost: u32,
}

/// All players.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename = "accounts", deny_unknown_fields)]
pub struct Accounts {
    #[serde(rename = "@version")]
    version: u32,
    /// In the order in which they were opened.
    #[serde(rename = "account", default)]
    pub all: Vec<Account>,
}

impl Accounts {
    /// Reads the file, or starts an empty list if there is none.
    pub fn load(path: &Path) -> Result<Self> {
        let read = || match path.try_exists()? {
            true => Self::from_xml(&read_limited(path, MAX_BYTES)?),
            false => Ok(Self { version: 1, all: Vec::new() }),
        };
        read().map_err(|error| format!("cannot read {}: {error}", path.display()).into())
    }

    /// Reads the file's contents, in UTF-8 or in UTF-16 with a byte-order mark.
    pub fn from_xml(bytes: &[u8]) -> Result<Self> {
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        if is_malformed {
            return Err("it is not UTF-8 or UTF-16 text; save it as UTF-8".into());
        }
        if text.trim().is_empty() {
            return Err("it is empty; delete it to start again with no accounts".into());
        }
        let mut reader = quick_xml::de::Deserializer::from_str(&text);
        let accounts = Self::deserialize(&mut reader).map_err(|error| {
            let read = text.bytes().take(reader.get_ref().get_ref().buffer_position() as usize);
            format!("near line {}: {error}", read.filter(|&byte| byte == b'\n').count() + 1)
        })?;
        if accounts.version != 1 {
            return Err(format!("it has version {}, and this release reads version 1", accounts.version).into());
        }
        let mut ids = std::collections::HashSet::new();
        for account in &accounts.all {
            check_name(&account.name)?;
            if !ids.insert(account.id) {
                return Err(format!("two accounts have the id {}", account.id).into());
            }
        }
        Ok(accounts)
    }

    /// The file's contents.
    pub fn to_xml(&self) -> String {
        let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
        let mut writer = quick_xml::se::Serializer::new(&mut xml);
        writer.indent(' ', 2);
        self.serialize(writer).expect("accounts are plain data");
        xml + "\n"
    }

    /// The place in `all` of the account with this name in any letter case, which is opened if it is new.
    pub fn open(&mut self, name: &str) -> Result<usize> {
        let name = name.trim();
        check_name(name)?;
        if let Some(index) = self.all.iter().position(|account| account.name.to_lowercase() == name.to_lowercase()) {
            return Ok(index);
        }
        let last = self.all.iter().map(|account| account.id).max().unwrap_or(0);
        let id = last.checked_add(1).ok_or("no account id is left")?;
        self.all.push(Account { id, name: name.to_owned(), ..Account::default() });
        Ok(self.all.len() - 1)
    }

    /// From the highest rating down.
    pub fn ranked(&self) -> Vec<&Account> {
        let mut ranked: Vec<_> = self.all.iter().collect();
        ranked.sort_by_key(|account| std::cmp::Reverse(account.rating));
        ranked
    }
}

fn check_name(name: &str) -> Result {
    if (1..=40).contains(&name.chars().count()) && !name.contains(char::is_control) {
        return Ok(());
    }
    Err(format!("the name {name:?} is not 1 to 40 printable characters").into())
}
