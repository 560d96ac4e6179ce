//! What an ability is, and the twenty that every arena has.

use crate::error::require;
use crate::timeline::Timeline;
use crate::{Defence, Id, Nanos, Result, Tag};

/// An ability's definition.
#[derive(Clone, Debug, PartialEq)]
pub struct Ability {
    /// Its name.
    pub id: Id,
    /// Its phases and marks.
    pub timeline: Timeline,
    /// How long after an activation its grant must wait.
    pub cooldown: Nanos,
    /// Whether runs overlap, and which instance they are of.
    pub instancing: Instancing,
    /// How it gets along with its owner's other runs.
    pub group: Group,
    /// The game events that it matches.
    pub trigger: Option<Trigger>,
    /// What sort of action a standard ability is, such as `melee`. It is only a label.
    pub adapter: Option<&'static str>,
    /// The stretches in which it defends or can be cancelled. Only an exclusive ability can have them.
    pub windows: Vec<Window>,
}

/// Which instance a run is of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Instancing {
    /// Instance 0. A grant runs once at a time.
    NonInstanced,
    /// The grant's own instance. It runs once at a time.
    PerOwner,
    /// A new one each time. Runs overlap.
    #[default]
    PerExecution,
}

/// How a run gets along with its owner's others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Group {
    /// It neither blocks nor is blocked.
    Independent,
    /// The next exclusive run cancels it.
    #[default]
    ExclusiveReplaceable,
    /// No exclusive run starts until it ends.
    ExclusiveBlocking,
}

/// Where a run stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// It has started, and has no effect yet.
    Windup,
    /// It has its effect.
    Active,
    /// Its effect is over, and it has not ended yet.
    Recover,
    /// It has run to its end.
    Completed,
    /// It was ended early.
    Cancelled,
}

impl Phase {
    /// The word that scripts and content know it by.
    pub fn name(self) -> &'static str {
        ["windup", "active", "recover", "completed", "cancelled"][self as usize]
    }
}

/// The game events that an ability matches.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Trigger {
    /// Their tag.
    pub tag: Tag,
    /// Whether tags below it match too.
    pub takes_descendants: bool,
}

impl Trigger {
    /// Whether an event with this tag matches.
    pub fn matches(&self, event: &Tag) -> bool {
        if self.takes_descendants { self.tag.covers(event) } else { self.tag == *event }
    }
}

/// A stretch of a run, from its start and without its end.
#[derive(Clone, Debug, PartialEq)]
pub struct Window {
    /// When it opens.
    pub from: Nanos,
    /// When it closes.
    pub to: Nanos,
    /// What holds while it is open.
    pub kind: WindowKind,
}

/// What holds in a [`Window`].
#[derive(Clone, Debug, PartialEq)]
pub enum WindowKind {
    /// Hits on the owner's fighter are stopped.
    Defence(Defence),
    /// These abilities, or any if none is listed, may cancel the run. Outside such windows, none may.
    Cancel(Vec<Id>),
}

impl Ability {
    /// An ability with no cooldown, which the owner's next exclusive run replaces.
    pub fn new(id: Id, timeline: Timeline) -> Self {
        let (cooldown, instancing, group, trigger, adapter, windows) = Default::default();
        Self { id, timeline, cooldown, instancing, group, trigger, adapter, windows }
    }

    pub(crate) fn check(&self) -> Result<()> {
        let (timeline, duration) = (&self.timeline, self.timeline.duration());
        let times = || timeline.marks.iter().map(|mark| mark.time);
        let has_phases = timeline.phases.iter().all(|&phase| phase >= Nanos::ZERO) && duration < Nanos::NEVER;
        require(has_phases, "phases", "phases cannot be negative or endless")?;
        let are_within = times().is_sorted() && times().all(|time| (Nanos::ZERO..=duration).contains(&time));
        require(are_within, "marks", "marks must be in order, and within the action")?;
        require(self.cooldown >= Nanos::ZERO, "cooldown", "a cooldown cannot be negative")?;
        let fits = |window: &Window| Nanos::ZERO <= window.from && window.from < window.to && window.to <= duration;
        require(self.windows.iter().all(fits), "windows", "a window must run forwards, and lie within the action")?;
        let may_have_windows = self.windows.is_empty() || self.group != Group::Independent;
        require(may_have_windows, "windows", "only an exclusive ability can have windows")
    }

    /// When a phase ends, from the start of the run.
    #[inline]
    pub(crate) fn end_of(&self, phase: Phase) -> Nanos {
        self.timeline.phases.iter().take(phase as usize + 1).fold(Nanos::ZERO, |end, &length| end + length)
    }

    pub(crate) fn open_windows(&self, elapsed: Nanos) -> impl Iterator<Item = &WindowKind> {
        self.windows.iter().filter(move |window| (window.from..window.to).contains(&elapsed)).map(|window| &window.kind)
    }

    /// Whether another exclusive ability may take over from a run of this one.
    #[inline]
    pub(crate) fn yields_to(&self, next: &Id, elapsed: Nanos) -> bool {
        if !self.windows.iter().any(|window| matches!(window.kind, WindowKind::Cancel(_))) {
            return self.group != Group::ExclusiveBlocking;
        }
        let allows =
            |kind: &WindowKind| matches!(kind, WindowKind::Cancel(ids) if ids.is_empty() || ids.contains(next));
        self.open_windows(elapsed).any(allows)
    }
}

/// The abilities that every arena starts with, named `combat-ability:dash` and so on. None does damage by itself.
pub fn standard_abilities() -> impl Iterator<Item = Ability> {
    use Group::{ExclusiveBlocking as B, ExclusiveReplaceable as R, Independent as I};
    // The name, the adapter, then windup, active, recover and cooldown in milliseconds.
    let rows = [
        ("light-attack", "melee", [120, 100, 180, 250], R),
        ("heavy-attack", "melee", [350, 160, 420, 650], R),
        ("charge-attack", "charge", [700, 180, 450, 900], R),
        ("aerial-attack", "melee-air", [140, 180, 260, 400], R),
        ("hold-attack", "hold", [200, 600, 250, 500], R),
        ("block", "guard", [80, 1000, 100, 0], B),
        ("parry", "guard", [70, 180, 420, 600], B),
        ("dodge", "movement", [80, 280, 220, 500], R),
        ("dash", "movement", [40, 240, 100, 350], R),
        ("jump", "movement-air", [40, 120, 80, 0], I),
        ("double-jump", "movement-air", [20, 120, 80, 0], I),
        ("teleport", "movement-warp", [180, 20, 220, 1200], R),
        ("throw", "projectile", [200, 100, 260, 500], R),
        ("ranged-attack", "projectile", [160, 80, 220, 350], R),
        ("equip", "equipment", [300, 80, 180, 0], B),
        ("unequip", "equipment", [260, 60, 140, 0], B),
        ("heal", "effect", [500, 80, 300, 1500], R),
        ("buff", "effect", [240, 80, 220, 800], I),
        ("hit-reaction", "reaction", [0, 240, 160, 0], R),
        ("death", "reaction", [0, 1200, 0, 0], B),
    ];
    rows.into_iter().map(|(name, adapter, times, group)| {
        let id = |space| format!("{space}:{name}").parse().expect("the standard names are ids");
        let [windup, active, recover, cooldown] = times.map(Nanos::millis);
        let timeline = Timeline {
            action: id("combat-action"),
            phases: [windup, active, recover],
            section_count: 3,
            marks: Vec::new(),
        };
        let instancing =
            if matches!(name, "block" | "death") { Instancing::PerOwner } else { Instancing::PerExecution };
        Ability { cooldown, instancing, group, adapter: Some(adapter), ..Ability::new(id("combat-ability"), timeline) }
    })
}
