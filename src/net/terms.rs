//! What a host and a joiner must have in common to reach the same worlds.

use serde::{Deserialize, Serialize};

use super::NetError;
use crate::rules::Rules;

/// Raise it with any change to what peers say to each other.
const PROTOCOL: u32 = 1;

/// Its layout never changes, so that any two versions can tell that they differ.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Terms {
    protocol: u32,
    game_version: String,
    edition: u32,
    file_hashes: Vec<(String, u64)>,
}

impl Terms {
    pub fn new(edition: u32, rules: &Rules) -> Self {
        let game_version = env!("CARGO_PKG_VERSION").to_owned();
        Self { protocol: PROTOCOL, game_version, edition, file_hashes: rules.file_hashes() }
    }

    pub fn accept(&self, host: &Self) -> Result<(), NetError> {
        if host.protocol != self.protocol {
            let version = host.game_version.clone();
            return Err(NetError::OtherProtocol { version, theirs: host.protocol, ours: self.protocol });
        }
        if host.edition != self.edition {
            return Err(NetError::OtherEdition { theirs: host.edition, ours: self.edition });
        }
        let differing = self.file_hashes.iter().filter(|file| !host.file_hashes.contains(file));
        let files: Vec<_> = differing.map(|(name, _)| name.clone()).collect();
        if files.is_empty() { Ok(()) } else { Err(NetError::OtherRules { files }) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_says_what_differs() {
        let ours = Terms::new(1, &Rules::current());
        let refusal = |host: Terms| ours.accept(&host).unwrap_err().to_string();
        assert_eq!(ours.accept(&Terms { game_version: "9.9.9".into(), ..ours.clone() }), Ok(()));
        let later = Terms { protocol: 7, game_version: "9.9.9".into(), ..ours.clone() };
        assert!(refusal(later).contains("Stowaway 9.9.9 with protocol 7"));
        assert!(refusal(Terms::new(2, &Rules::current())).contains("edition 2"));
        let modded = Rules::current().edited(|rules| rules.decks.skirmish.size += 1).unwrap();
        assert!(refusal(Terms::new(1, &modded)).contains("yours in decks.ron;"));
    }
}
