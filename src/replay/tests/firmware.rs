//! Each piece of firmware and each trait has a scenario that shows its rule.

use super::*;
use crate::rules::Rules;
use crate::sim::Routine;

#[test]
fn each_scenario_holds_with_its_firmware_and_fails_without() {
    let (rules, folder) =
        (Rules::newest(), Path::new(env!("CARGO_MANIFEST_DIR")).join("replays/scenarios/firmware"));
    let status = |text: &str| verdict(&Replay::from_bytes(text.as_bytes()).unwrap()).status;
    for routine in Routine::all(&rules) {
        let id = routine.id(&rules);
        let text = fs::read_to_string(folder.join(format!("{}.txt", id.replace('_', "-")))).expect(id);
        let keyword = if matches!(routine, Routine::Trait(_)) { "trait" } else { "firmware" };
        let without = text.replace(&format!("\n{keyword} {id}\n"), "\n");
        assert_eq!((status(&text), status(&without)), (Status::Ok, Status::Failed), "{id}");
    }
}
