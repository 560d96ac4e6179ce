//! A provider with one kind of definition, the `probe`, whose code writes to a log.

use affray_core::{Flow, Report, Source};
use affray_gts::{
    Args, Attribute, ClassId, Compiled, FunctionId, Heap, Host, Pack, Program, Provider, Value, Vocabulary, attributes,
    natives,
};

type Native = fn(&mut Machine<'_>, &Args) -> Flow<Value>;

#[derive(Default)]
struct Probes(Vec<Step>);

enum Step {
    Show(Vec<Value>),
    Run(FunctionId),
}

const PROBE: &[Attribute<Probes, Native>] = attributes! {
    /// Names the probe.
    "id(id: number)" => |reader, _, id: u32| reader.declare("probe", id);
    /// Logs constants.
    "show(...values: any[])" => |reader, probes, values: Value| probes.0.push(Step::Show(reader.items(values)?));
    /// Logs what the code gives.
    "ask(code: Code)" => |reader, probes, code: Value| probes.0.push(Step::Run(reader.function(code)?));
    /// Holds more attributes.
    "part(name?: string)" => |reader, probes| reader.block(&[PROBE, ACTION], probes);
};

const ACTION: &[Attribute<Probes, Native>] = attributes! {
    /// Logs what the statements return.
    "~action(body: Code)" => |reader, probes, code: Value| probes.0.push(Step::Run(reader.function(code)?));
};

impl Provider for Probes {
    type Native = Native;

    const MODULES: &[&str] = &["toy"];

    const KINDS: &[Attribute<Self, Native>] = attributes! {
        /// Something that logs.
        "probe()" => |reader, probes| reader.block(&[PROBE, ACTION], probes);
        /// Something that takes no statements.
        "label()" => |reader, probes| reader.block(&[PROBE], probes);
    };

    fn vocabulary() -> Vocabulary<Native> {
        let mut vocabulary = Vocabulary::new(&[]);
        vocabulary.enumeration("Side", [("Left", 0), ("Right", 1)]);
        vocabulary.ids("ProbeId", "probe");
        vocabulary.advise([("print", "write `:log(value)`")]);
        let words = natives! { affray_gts::Native::<Native>::Host;
            /// 1.
            "one: number" => |_| 1;
            /// 2.
            "two: number" => |_| 2;
            /// Logs a value, and gives it.
            "log(value: T): T" => |machine, value: Value| {
                machine.log.push(render(&machine.heap, value));
                value
            };
            /// Takes a word and options.
            "turn(way: 'left' | 'right', options?: {speed?: number})" => |_| ();
            /// Takes an id.
            "poke(probe: ProbeId)" => |_| ();
        };
        vocabulary.members("Context", words);
        vocabulary
    }

    fn bound_value(attribute: &str, number: f64) -> Option<f64> {
        (attribute == "id").then_some(number)
    }
}

pub struct Machine<'r> {
    program: &'r Program<Native>,
    heap: Heap,
    log: Vec<String>,
}

impl<'r> Host<'r> for Machine<'r> {
    type Native = Native;

    fn program(&self) -> &'r Program<Native> {
        self.program
    }

    fn heap(&mut self) -> &mut Heap {
        &mut self.heap
    }

    fn native(&mut self, native: Native, args: &Args) -> Flow<Value> {
        native(self, args)
    }
}

fn render(heap: &Heap, value: Value) -> String {
    let each = |values: &[Value]| values.iter().map(|&value| render(heap, value)).collect::<Vec<_>>();
    match (value.as_number(), value.as_text(), heap.items(value)) {
        (Some(number), ..) => number.to_string().replace("inf", "Infinity"),
        (_, Some(text), _) => format!("'{}'", heap.symbols.text(text)),
        (.., Ok(items)) => format!("[{}]", each(items).join(", ")),
        _ if value.is(ClassId::RECORD) => {
            let pairs: Vec<_> = heap.slots(value).chunks(2).map(|pair| each(pair).join(": ")).collect();
            format!("{{{}}}", pairs.join(", ").replace('\'', ""))
        }
        _ if value == Value::NULL => "null".into(),
        _ if value == Value::UNDEFINED => "undefined".into(),
        _ if value.is(ClassId::CLOSURE) => "function".into(),
        _ => value.is_truthy().to_string(),
    }
}

/// Compiles packs of paths and texts, runs every probe in order, and gives the log. A fault is its last entry.
pub fn load(packs: &[&[(&str, &str)]]) -> Result<String, Report> {
    let pack =
        |files: &&[(&str, &str)]| Pack { sources: files.iter().map(|file| Source::new(file.0, file.1)).collect() };
    let mut probes = Probes::default();
    let Compiled { program, report } = affray_gts::compile(&mut probes, &packs.iter().map(pack).collect::<Vec<_>>());
    if !report.diagnostics.is_empty() {
        return Err(report);
    }
    let mut machine = Machine { program: &program, heap: Heap::clone(program.constants()), log: Vec::new() };
    for step in probes.0 {
        machine.heap.reset();
        let values = match step {
            Step::Show(values) => values,
            Step::Run(function) => match affray_gts::run(&mut machine, function) {
                Ok(value) => Vec::from_iter((value != Value::UNDEFINED).then_some(value)),
                Err(mut stop) => {
                    machine.log.extend(stop.fault_mut().map(|fault| format!("fault: {}", fault.message)));
                    break;
                }
            },
        };
        machine.log.extend(values.into_iter().map(|value| render(&machine.heap, value)));
    }
    Ok(machine.log.join(" "))
}

/// The log of one pack, or its problems.
pub fn files(files: &[(&str, &str)]) -> String {
    load(&[files]).unwrap_or_else(|report| report.to_string())
}

/// The log of one file, or its problems.
pub fn file(text: &str) -> String {
    files(&[("a.gts", text)])
}

/// The log of some statements, or their problems.
pub fn statements(code: &str) -> String {
    file(&format!("define probe {{ ask :{{\n{code}\n}} }}"))
}

/// The messages of a file that must not compile.
#[track_caller]
pub fn messages(text: &str) -> Vec<String> {
    let report = load(&[&[("a.gts", text)]]).expect_err("the file has a problem");
    report.diagnostics.into_iter().map(|problem| problem.message).collect()
}
