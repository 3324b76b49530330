//! One person's time at the controls: their account, their session, and its files.

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use example_replay::write_file;
use serde_json::{Value, json};

use crate::accounts::Accounts;
use crate::game::Game;
use crate::game::player::{Order, Player};
use crate::game::rules::{FULL_HULL, Good, Module, Setup};
use crate::game::ship::Work;
use crate::log::{self, Action, Entry};
use crate::view::Film;
use crate::{Result, session};

const AUTOSAVE_TICKS: u32 = 30;

/// A session being played.
pub struct Sitting {
    /// The game, whose last ship is the player's.
    pub game: Game,
    accounts: Accounts,
    account: usize,
    folder: PathBuf,
    /// Actions since the last save. They are written with it, so that a resumed log has no row twice.
    unsaved: Vec<Entry>,
    /// The game before the last tick's actions. The page moves the ships from there to where they are now.
    before: Option<Game>,
    _lock: File,
}

impl Sitting {
    /// Opens an account in `folder`, and resumes its last session unless there is none or `fresh` is set.
    pub fn open(folder: &Path, name: &str, setup: Setup, seed: u64, fresh: bool) -> Result<Self> {
        let lock = lock(folder)?;
        let mut accounts = Accounts::load(&folder.join("accounts.xml"))?;
        let account = accounts.open(name)?;
        let game = Game::new(setup, seed, Some(Player { repair: true, ..Player::default() }));
        let unsaved = game.world.log.clone();
        let mut sitting =
            Self { game, accounts, account, folder: folder.to_owned(), unsaved, before: None, _lock: lock };
        if !fresh && sitting.file("save").exists() {
            sitting.game = session::load(&sitting.file("save"))?;
            sitting.unsaved.clear();
            if sitting.game.player.is_none() {
                return Err(format!("cannot resume {}: it has no player", sitting.file("save").display()).into());
            }
        } else {
            // A file of that number may outlive its account, and must not be overwritten.
            while sitting.accounts.all[account].sessions == 0
                || ["save", "csv"].iter().any(|kind| sitting.file(kind).exists())
            {
                let sessions = &mut sitting.accounts.all[account].sessions;
                *sessions = sessions.checked_add(1).ok_or("no session number is left")?;
            }
            sitting.save()?;
        }
        Ok(sitting)
    }

    fn file(&self, extension: &str) -> PathBuf {
        let account = &self.accounts.all[self.account];
        self.folder.join(format!("account-{}/session-{}.{extension}", account.id, account.sessions))
    }

    /// Writes the session, the account, and the actions since the last save.
    pub fn save(&mut self) -> Result {
        let path = self.file("csv");
        let mut rows = Vec::new();
        log::write(&mut rows, &self.unsaved, &self.accounts.all[self.account].name)?;
        write_file(self.file("save"), session::to_text(&self.game))?;
        write_file(self.folder.join("accounts.xml"), self.accounts.to_xml())?;
        append(&path, &rows).map_err(|error| format!("cannot write {}: {error}", path.display()))?;
        self.unsaved.clear();
        Ok(())
    }

    /// Takes the player's orders and plays one tick.
    pub fn step(&mut self, orders: &[Order]) -> Result {
        let player = self.game.player.as_mut().expect("a sitting has a player");
        orders.iter().for_each(|&order| player.give(order));
        self.game.decide();
        self.before = Some(self.game.clone());
        self.game.act();

        let (world, account) = (&self.game.world, &mut self.accounts.all[self.account]);
        let count = |action| world.log.iter().filter(|entry| entry.by_player && entry.action == action).count() as u32;
        account.destroyed = account.destroyed.saturating_add(count(Action::Destroy));
        account.lost = account.lost.saturating_add(count(Action::Lost));
        account.rating = account.rating.max(world.ships[self.game.pilots.len()].worth());
        self.unsaved.extend(&world.log);
        if world.tick.is_multiple_of(AUTOSAVE_TICKS) { self.save() } else { Ok(()) }
    }

    /// The last tick as a recording, with the scores of the `selected` ship, and the player's instruments.
    pub fn view(&self, selected: Option<u32>) -> Value {
        let (world, before) = (&self.game.world, self.before.as_ref().unwrap_or(&self.game));
        let mut film = Film::new(before, before.world.tick, 1);
        film.replay.caption("Click to fly, mine or dock. Click a ship to read its mind, trade with it or attack it.");
        film.shoot(before, &world.log, |serial| Some(serial) == selected);
        film.shoot(&self.game, &[], |_| false);

        let ship = &world.ships[self.game.pilots.len()];
        let mut gauges =
            vec![json!(["hull", ship.hull, FULL_HULL]), json!(["energy", ship.energy, ship.effect(Module::Battery)])];
        gauges.extend(Good::ALL.map(|good| json!([good.name(), ship.cargo[good as usize], ship.capacity(good)])));
        let doing = match ship.job.map(|job| job.work) {
            Some(Work::Drill(_)) => "mining",
            Some(Work::Upgrade(_)) => "upgrading",
            _ if ship.is_busy() => "trading",
            _ if ship.last_shot.is_some_and(|tick| tick + 1 == world.tick) => "firing",
            _ if ship.course.is_some() => "flying",
            _ => "idle",
        };
        let module = |module: Module| json!({ "id": module, "name": module.name(), "level": ship.level(module), "price": ship.upgrade_price(module) });
        let ranked = self.accounts.ranked();
        json!({
            "recording": film.replay.to_json(),
            "second": world.tick,
            "serial": ship.serial,
            "name": self.accounts.all[self.account].name,
            "rating": self.accounts.all[self.account].rating,
            "doing": doing,
            "coins": ship.coins.floor(),
            "spareEnergy": ship.spare_energy(&world.setup),
            "knownMines": ship.known.len(),
            "gauges": gauges,
            "modules": Module::ALL.map(module),
            "player": self.game.player,
            "ratings": ranked.iter().take(5).map(|account| json!([account.name, account.rating])).collect::<Vec<_>>(),
        })
    }
}

/// Keeps a second game from overwriting the accounts that this one holds.
fn lock(folder: &Path) -> Result<File> {
    let file = std::fs::create_dir_all(folder).and_then(|()| File::create(folder.join("lock")));
    let file = file.map_err(|error| format!("cannot write in {}: {error}", folder.display()))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => Err(format!("another game is being played in {}", folder.display()).into()),
        // Some network drives cannot lock at all, which is no reason not to play.
        _ => Ok(file),
    }
}

/// Adds all the rows or none of them.
fn append(path: &Path, rows: &[u8]) -> io::Result<()> {
    let mut file = File::options().create(true).append(true).open(path)?;
    let length = file.metadata()?.len();
    let header = if length == 0 { log::HEADER } else { "" };
    file.write_all(&[header.as_bytes(), rows].concat()).inspect_err(|_| _ = file.set_len(length))
}
