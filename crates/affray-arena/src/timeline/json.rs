//! Reading a timeline from the JSON that an editor saves.

use rustc_hash::FxHashSet;

use super::{Mark, MarkKind, Timeline};
use crate::document::{Place, parse_object};
use crate::{Id, Nanos, Result};

const SCHEMA: &str = "eve.action.timeline";
const NEWEST_VERSION: i64 = 4;
const SECTIONS_SINCE: i64 = 2;
/// Splits, the montage, and the sections' trims and curves.
const MONTAGE_SINCE: i64 = 3;
const ENABLED_SINCE: i64 = 4;

const TRACK_KINDS: [&str; 8] = ["animation", "gameplay", "effect", "audio", "camera", "movement", "tag", "custom"];

impl Timeline {
    /// Reads an `eve.action.timeline` document of version 1 to 4. Keys that its version lacks are ignored.
    ///
    /// # Errors
    /// A parse error if the text is not JSON, and otherwise an invalid argument at the path of the first fault, such as
    /// `tracks[0].notifies[1].timeNs`.
    pub fn from_json(text: &str) -> Result<Self> {
        let document = parse_object(text, "timeline")?;
        let root = Place::root(&document);
        root.key("schema").read("`eve.action.timeline`", |schema| (schema == SCHEMA).then_some(()))?;
        let version = root.key("schemaVersion").read("an integer from 1 to 4", |version| {
            version.as_i64().filter(|version| (1..=NEWEST_VERSION).contains(version))
        })?;
        let action = root.key("actionId").name()?;
        let duration = not_negative(&root.key("durationNs"))?;
        root.key("animationUri").text()?;
        root.key("metadata").object()?;

        let mut reader = Reader { version, duration, ids: FxHashSet::default(), marks: Vec::new() };
        let mut splits = Vec::new();
        if version >= MONTAGE_SINCE {
            splits = reader.splits(&root.key("splitTimestampsNs"))?;
            check_montage(&root.key("montage"))?;
        }
        if version >= SECTIONS_SINCE {
            reader.sections(&root.key("animationSections"))?;
        }
        for track in root.key("tracks").items()? {
            reader.track(&track)?;
        }

        let phases = match splits[..] {
            [] => [Nanos::ZERO, duration, Nanos::ZERO],
            [first] => [first, duration - first, Nanos::ZERO],
            [first, second, ..] => [first, second - first, duration - second],
        };
        let mut marks = reader.marks;
        marks.sort_by(|a, b| (a.time, &a.track, &a.item, a.kind).cmp(&(b.time, &b.track, &b.item, b.kind)));
        Ok(Self { action, phases, section_count: splits.len() + 1, marks })
    }
}

struct Reader {
    version: i64,
    duration: Nanos,
    /// Sections, tracks, notifies and states share one space of ids.
    ids: FxHashSet<Id>,
    marks: Vec<Mark>,
}

impl Reader {
    fn splits(&self, list: &Place) -> Result<Vec<Nanos>> {
        let mut splits = Vec::new();
        for split in list.items()? {
            let time = split.nanos()?;
            let rises = time > splits.last().copied().unwrap_or_default();
            split.require(rises && time < self.duration, "splits must rise strictly, inside the timeline")?;
            splits.push(time);
        }
        Ok(splits)
    }

    fn sections(&mut self, list: &Place) -> Result<()> {
        let mut last_end = Nanos::ZERO;
        for section in list.items()? {
            self.new_id(&section)?;
            let uri = section.key("animationUri");
            uri.require(!uri.text()?.is_empty(), "a section needs an animation")?;
            let (start, end) = self.range(&section)?;
            section.key("startNs").require(start >= last_end, "sections must be in order and must not overlap")?;
            last_end = end;
            let blend = section.key("blendInNs");
            blend.require(not_negative(&blend)? <= end - start, "a blend cannot be longer than its section")?;
            if self.version >= MONTAGE_SINCE {
                let source_start = not_negative(&section.key("sourceStartNs"))?;
                let trim = section.key("sourceEndNs");
                let source_end = trim.nanos()?;
                trim.require(
                    source_end == Nanos::ZERO || source_end > source_start,
                    "a trim ends at 0 or after its start",
                )?;
                let curve = section.key("blendCurve");
                curve.require(
                    matches!(curve.text()?, "linear" | "ease-in-out"),
                    "a curve is `linear` or `ease-in-out`",
                )?;
            }
        }
        Ok(())
    }

    fn track(&mut self, track: &Place) -> Result<()> {
        let id = self.new_id(track)?;
        track.key("label").text()?;
        let kind = track.key("kind").text()?;
        if !TRACK_KINDS.contains(&kind) {
            let message = format!("track `{id}` has the kind {kind:?}; there are {}", TRACK_KINDS.join(", "));
            return Err(track.fault(message).at("tracks.kind"));
        }
        let muted = track.key("muted").flag()?;
        track.key("locked").flag()?;
        let marks_before = self.marks.len();

        let mut last = Nanos::ZERO;
        for notify in track.key("notifies").items()? {
            let item = self.new_id(&notify)?;
            let place = notify.key("timeNs");
            let time = place.nanos()?;
            place.require((Nanos::ZERO..=self.duration).contains(&time), "a notify must lie within the timeline")?;
            place.require(time >= last, "notifies must be in the order of their times")?;
            last = time;
            self.add_marks(&notify, &id, &item, &[(time, MarkKind::Notify)])?;
        }

        let mut last = Nanos::ZERO;
        for state in track.key("states").items()? {
            let item = self.new_id(&state)?;
            let (start, end) = self.range(&state)?;
            state.key("startNs").require(start >= last, "states must be in the order of their starts")?;
            last = start;
            self.add_marks(&state, &id, &item, &[(start, MarkKind::StateEnter), (end, MarkKind::StateExit)])?;
        }

        if muted {
            self.marks.truncate(marks_before);
        }
        Ok(())
    }

    /// Reads what notifies and states have in common.
    fn add_marks(&mut self, place: &Place, track: &Id, item: &Id, moments: &[(Nanos, MarkKind)]) -> Result<()> {
        let type_id: Id = place.key("type").name()?;
        let payload = place.key("payload").object()?;
        if self.version < ENABLED_SINCE || place.key("enabled").flag()? {
            self.marks.extend(moments.iter().map(|&(time, kind)| Mark {
                time,
                kind,
                track: track.clone(),
                item: item.clone(),
                type_id: type_id.clone(),
                payload: payload.to_string(),
            }));
        }
        Ok(())
    }

    fn new_id(&mut self, item: &Place) -> Result<Id> {
        item.object()?;
        let place = item.key("id");
        let id: Id = place.name()?;
        if self.ids.insert(id.clone()) { Ok(id) } else { Err(place.fault(format!("the id `{id}` is used twice"))) }
    }

    fn range(&self, item: &Place) -> Result<(Nanos, Nanos)> {
        let (start, end) = (item.key("startNs").nanos()?, item.key("endNs").nanos()?);
        let fits = Nanos::ZERO <= start && start < end && end <= self.duration;
        item.require(fits, "a range must start before it ends, and lie within the timeline")?;
        Ok((start, end))
    }
}

/// The montage is for the animation system, so it is checked and not kept.
fn check_montage(montage: &Place) -> Result<()> {
    const FLAGS: [&str; 5] = ["looping", "footIk", "rootMotionHorizontal", "rootMotionVertical", "rootMotionRotation"];
    const COUNTS: [&str; 4] = ["animationLayer", "defaultBlendInNs", "defaultBlendOutNs", "blendOutOffsetNs"];
    let check_types = || {
        montage.object()?;
        FLAGS.iter().try_for_each(|key| montage.key(key).flag().map(drop))?;
        COUNTS.iter().try_for_each(|key| montage.key(key).integer().map(drop))?;
        montage.key("basePlayRate").number()
    };
    let rate = check_types().map_err(|error| error.at("montage"))?;
    montage.key("basePlayRate").require(rate > 0.0, "the play rate must be above 0")?;
    COUNTS.iter().try_for_each(|key| not_negative(&montage.key(key)).map(drop))
}

fn not_negative(place: &Place) -> Result<Nanos> {
    place.read("an integer that is not negative", |value| value.as_i64().filter(|&number| number >= 0)).map(Nanos)
}
