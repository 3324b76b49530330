//! Saves go on identically, and damaged ones are refused.

use usgraph_immunity::{Error, Model, Network};

use crate::{crowd, seen, space_with};

/// A network with a past, in the middle of a generation.
fn lived_in() -> Network {
    let mut network = crowd(Model::space(), 40);
    network.generation();
    network.remove(2).unwrap();
    network.advance_generation(10);
    network.respawn(7, [1.0, 2.0]).unwrap();
    assert!(network.generation_under_way());
    network
}

#[test]
fn a_save_from_any_frame_goes_on_identically() {
    let mut network = lived_in();
    for frame in 0..30 {
        let mut loaded = Network::load(&network.save()).unwrap();
        assert_eq!(seen(&loaded), seen(&network));
        for network in [&mut loaded, &mut network] {
            network.spawn(100 + frame, [frame as f32, 3.0]).unwrap();
            network.advance_generation(9);
        }
        assert!(loaded.save() == network.save());
    }
    assert!(network.generations() > 3);
}

/// The file was written by the first release. It pins the format, the random streams and the arithmetic.
#[test]
fn a_version_1_save_still_loads_and_means_the_same() {
    let mut stored = Network::load(include_bytes!("version-1.immunity")).unwrap();
    let mut fresh = lived_in();
    stored.generation();
    fresh.generation();
    assert_eq!(seen(&stored), seen(&fresh));
}

#[test]
fn every_changed_byte_and_every_cut_is_refused() {
    let good = crowd(Model::space(), 3).save();
    for index in 0..good.len() {
        let mut changed = good.clone();
        changed[index] ^= 0x10;
        assert!(Network::load(&changed).is_err() && Network::load(&good[..index]).is_err());
    }
    let mut later = good;
    later[8] = 2;
    assert_eq!(Network::load(&later).unwrap_err(), Error::SaveVersion(2));
}

#[test]
fn an_edited_save_with_a_right_checksum_is_refused_or_runs() {
    let mut network = crowd(space_with(|settings| settings.clones = 1), 3);
    network.generation();
    network.advance_generation(0);
    let good = network.save();
    let end = good.len() - 4;
    let mut refused = 0;
    for (index, value) in (12..end).flat_map(|index| [(index, 0), (index, 3), (index, 0xFF)]) {
        let mut edited = good[..end].to_vec();
        edited[index] = value;
        edited.extend(crc32fast::hash(&edited).to_le_bytes());
        let Ok(mut loaded) = Network::load(&edited) else {
            refused += 1;
            continue;
        };
        assert_eq!(seen(&loaded).len(), 3);
        loaded.generation();
        assert_eq!(seen(&loaded).len(), 3);
    }
    assert!(refused > 0);
}
