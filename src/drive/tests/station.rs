//! What an answer gives of fields, wires and machines.

use serde_json::json;

use super::*;

const ROWS: [&str; 4] = ["%%%%%%%%%%", "%T@.S.Z*.%", "%*.......%", "%%%%%%%%%%"];

fn staged(lines: &str) -> Session {
    Session::staged_under(2, &ROWS, lines)
}

fn allows(answer: &Value, word: &str) -> bool {
    items(&answer["legal"]).contains(&word.into())
}

#[test]
fn a_terminal_is_hacked_and_its_machines_are_set_off_from_the_answers_alone() {
    let mut session = staged("wire 1,1 4,1, wire 1,1 6,1, put sentry 5,1, still, remove optics");
    let start = session.ask("");
    assert!(allows(&start, "use") && start.get("devices").is_none() && start.get("fields").is_none());
    let hacked = session.ask("65 use");
    let [sprinkler, coil] = [0, 1].map(|place| format!("actuate:{}", hacked["devices"][place]["id"]));
    assert!(allows(&hacked, &sprinkler) && allows(&hacked, &coil));

    let wet = session.ask(&format!("40 {sprinkler}"));
    assert!(!allows(&wet, &sprinkler) && wet["devices"][0]["ready_in_ticks"].as_u64() > Some(0));
    assert_eq!(
        (&wet["fields"][0]["kind"], &wet["you"]["in_fields"]),
        (&json!("coolant"), &json!(["coolant"]))
    );
    let sentry = items(&wet["contacts"]).iter().find(|contact| contact["kind"] == "sentry").unwrap();
    assert_eq!(wet["devices"][1]["in_reach"], json!([sentry["id"]]));
    assert!(session.ask("look")["devices"][1]["about"].as_str().unwrap().contains("shocks"));

    let shocked = session.ask(&format!("30 {coil}"));
    let has = |key: &str, value: &str| items(&shocked["events"]).iter().any(|event| event[key] == value);
    assert!(has("event", "conducted") && has("cause", "coolant") && has("instigator", "player"), "{shocked}");
}

#[test]
fn a_wire_in_reach_can_be_named_and_cut() {
    let mut session = staged("wire 1,1 4,1");
    let start = session.ask("");
    let wire = &start["wires"][0];
    assert_eq!((&wire["live"], &wire["tiles"]), (&json!(true), &json!([[1, 1], [2, 1], [3, 1], [4, 1]])));
    assert!(items(&start["you"]["reach"]).contains(&json!({"what": "wire", "id": wire["id"]})));
    let cut = format!("operate:{}", wire["id"]);
    assert!(allows(&start, &cut));
    let end = session.ask(&format!("40 {cut}"));
    assert!(end["wires"][0]["live"] == false && !allows(&end, &cut));
}

#[test]
fn neither_a_turret_nor_a_field_tells_what_is_out_of_sight() {
    let rows = ["%%%%%%%%%%", "%T@*#V...%", "%%%%%%%%%%"];
    let [one, other] = ["", ", put sentry 8,1, still, remove optics, field oil 7,1"].map(|hidden| {
        let answer = Session::staged_under(
            2,
            &rows,
            &format!("put lamp 6,1, the terminal, hacked{hidden}, wire 1,1 5,1"),
        )
        .ask("");
        assert_eq!(answer["devices"][0]["kind"], "turret");
        let can_fire = allows(&answer, &format!("actuate:{}", answer["devices"][0]["id"]));
        (can_fire, answer["devices"].clone(), answer["fields"].clone())
    });
    assert_eq!(one, other);
}
