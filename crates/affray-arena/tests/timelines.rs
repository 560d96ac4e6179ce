//! Reading timelines from JSON.

use affray_arena::timeline::{MarkKind, Timeline};
use affray_arena::{ErrorKind, Nanos, Result};
use serde_json::{Value, json};

fn document() -> Value {
    let section = |id, start, end| {
        json!({ "id": id, "animationUri": "swing.anim", "startNs": start, "endNs": end, "blendInNs": 10,
            "sourceStartNs": 5, "sourceEndNs": 0, "blendCurve": "linear" })
    };
    let notify = |id, time| json!({ "id": id, "type": "game:hit", "timeNs": time, "enabled": true, "payload": { "amount": 0.1 } });
    let state = |id, start, end| json!({ "id": id, "type": "game:window", "startNs": start, "endNs": end, "enabled": true, "payload": {} });
    let track = |id, notifies, states| json!({ "id": id, "label": "", "kind": "gameplay", "muted": false, "locked": false, "notifies": notifies, "states": states });
    json!({
        "schema": "eve.action.timeline", "schemaVersion": 4, "actionId": "move:thrust", "durationNs": 600,
        "splitTimestampsNs": [200, 350], "animationUri": "", "metadata": {}, "editorZoom": 2,
        "animationSections": [section("cut:a", 0, 200), section("cut:b", 200, 600)],
        "montage": { "basePlayRate": 1, "looping": false, "footIk": false, "animationLayer": 0,
            "defaultBlendInNs": 0, "defaultBlendOutNs": 0, "blendOutOffsetNs": 0,
            "rootMotionHorizontal": true, "rootMotionVertical": true, "rootMotionRotation": true },
        "tracks": [
            track("lane:z", json!([notify("n:a", 200), notify("n:b", 600)]), json!([state("w:a", 100, 200), state("w:b", 100, 300)])),
            track("lane:a", json!([notify("n:z", 200)]), json!([])),
        ],
    })
}

/// Reads the document with the values at some pointers replaced, or removed if they are `null`.
fn edited(edits: &[(&str, Value)]) -> Result<Timeline> {
    let mut document = document();
    for (pointer, value) in edits {
        if value.is_null() {
            let (parent, key) = pointer.rsplit_once('/').unwrap();
            document.pointer_mut(parent).unwrap().as_object_mut().unwrap().remove(key).unwrap();
        } else {
            *document.pointer_mut(pointer).unwrap() = value.clone();
        }
    }
    Timeline::from_json(&document.to_string())
}

fn items(timeline: &Timeline) -> Vec<&str> {
    timeline.marks.iter().map(|mark| mark.item.as_str()).collect()
}

#[test]
fn marks_are_sorted_by_time_track_and_item() {
    let timeline = edited(&[]).unwrap();
    assert_eq!((timeline.phases, timeline.section_count), ([200, 150, 250].map(Nanos), 3));
    assert_eq!(items(&timeline), ["w:a", "w:b", "n:z", "n:a", "w:a", "w:b", "n:b"]);
    assert_eq!([timeline.marks[0].kind, timeline.marks[4].kind], [MarkKind::StateEnter, MarkKind::StateExit]);
    assert_eq!(timeline.marks[2].payload, r#"{"amount":0.1}"#);
}

#[test]
fn muted_tracks_and_disabled_items_are_checked_but_silent() {
    let muted = ("/tracks/0/muted", json!(true));
    assert_eq!(items(&edited(std::slice::from_ref(&muted)).unwrap()), ["n:z"]);
    assert!(edited(&[muted.clone(), ("/tracks/1/notifies/0/enabled", json!(false))]).unwrap().marks.is_empty());
    assert_eq!(edited(&[muted, ("/tracks/0/states/0/type", json!(1))]).unwrap_err().path(), "tracks[0].states[0].type");
}

#[test]
fn a_key_is_required_from_its_version_on_and_ignored_before() {
    for (since, pointer, path) in [
        (2, "/animationSections", "animationSections"),
        (3, "/splitTimestampsNs", "splitTimestampsNs"),
        (3, "/montage", "montage"),
        (3, "/animationSections/0/sourceStartNs", "animationSections[0].sourceStartNs"),
        (3, "/animationSections/0/sourceEndNs", "animationSections[0].sourceEndNs"),
        (3, "/animationSections/0/blendCurve", "animationSections[0].blendCurve"),
        (4, "/tracks/0/states/0/enabled", "tracks[0].states[0].enabled"),
    ] {
        for (version, value) in (1..=4).flat_map(|version| [(version, Value::Null), (version, json!("junk"))]) {
            let error = edited(&[("/schemaVersion", json!(version)), (pointer, value)]).err();
            assert_eq!(error.as_ref().map(|error| error.path()), (version >= since).then_some(path), "{version}");
        }
    }
    assert_eq!(edited(&[("/schemaVersion", json!(2))]).unwrap().phases, [0, 600, 0].map(Nanos));
}

#[test]
fn each_fault_is_reported_at_its_path() {
    for (pointer, value, path) in [
        ("/schemaVersion", json!(0), "schemaVersion"),
        ("/durationNs", json!(-1), "durationNs"),
        ("/durationNs", json!(600.0), "durationNs"),
        ("/durationNs", json!(u64::MAX), "durationNs"),
        ("/animationUri", Value::Null, "animationUri"),
        ("/metadata", json!([]), "metadata"),
        ("/montage/footIk", Value::Null, "montage"),
        ("/montage/animationLayer", json!("1"), "montage"),
        ("/montage/animationLayer", json!(-1), "montage.animationLayer"),
        ("/montage/defaultBlendOutNs", json!(-1), "montage.defaultBlendOutNs"),
        ("/animationSections/0/animationUri", json!(""), "animationSections[0].animationUri"),
        ("/animationSections/1/endNs", json!(601), "animationSections[1]"),
        ("/animationSections/1/startNs", json!(199), "animationSections[1].startNs"),
        ("/animationSections/0/blendInNs", json!(201), "animationSections[0].blendInNs"),
        ("/animationSections/0/sourceStartNs", json!(-1), "animationSections[0].sourceStartNs"),
        ("/animationSections/0/sourceEndNs", json!(5), "animationSections[0].sourceEndNs"),
        ("/tracks", json!({}), "tracks"),
        ("/tracks/1", json!(7), "tracks[1]"),
        ("/tracks/1/id", json!("cut:a"), "tracks[1].id"),
        ("/tracks/1/kind", json!("weather"), "tracks.kind"),
        ("/tracks/1/locked", Value::Null, "tracks[1].locked"),
        ("/tracks/1/notifies/0/timeNs", json!(-1), "tracks[1].notifies[0].timeNs"),
        ("/tracks/1/notifies/0/payload", json!("{}"), "tracks[1].notifies[0].payload"),
        ("/tracks/0/states/1/startNs", json!(99), "tracks[0].states[1].startNs"),
        ("/tracks/0/states/1/startNs", json!(i64::MIN), "tracks[0].states[1]"),
    ] {
        let error = edited(&[(pointer, value)]).unwrap_err();
        assert_eq!((error.kind(), error.path()), (ErrorKind::InvalidArgument, path), "{pointer}");
    }
}

#[test]
fn the_text_must_be_one_json_object() {
    assert_eq!(Timeline::from_json(&"[".repeat(100_000)).unwrap_err().kind(), ErrorKind::ParseError);
    assert_eq!(Timeline::from_json("[]").unwrap_err().path(), "timeline");
    assert_eq!(Timeline::from_json(&format!("\u{feff}{}\r\n", document())), edited(&[]));
}
