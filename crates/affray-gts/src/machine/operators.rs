//! JavaScript's operators and conversions. Where JavaScript would turn an object into text, this is a fault.

use affray_core::{Flow, Symbol};
use oxc_syntax::number::ToJsString;
use oxc_syntax::operator::{BinaryOperator as Binary, UnaryOperator as Unary};

use super::{ClassId, Heap, Value};

impl Heap {
    /// `Number(value)`
    pub(crate) fn to_number(&self, value: Value) -> Flow<f64> {
        match value.class() {
            ClassId::NOTHING => Ok(if value == Value::NULL { 0.0 } else { f64::NAN }),
            ClassId::BOOLEAN => Ok(value.payload() as f64),
            ClassId::TEXT => Ok(parse_number(self.symbols.text(value.get()?).trim())),
            _ => value.get(),
        }
    }

    /// `String(value)`
    #[expect(clippy::wrong_self_convention, reason = "JavaScript's name for it")]
    pub(crate) fn to_text(&mut self, value: Value) -> Flow<Symbol> {
        match value.class() {
            ClassId::NUMBER => self.text(&value.get::<f64>()?.to_js_string()),
            ClassId::NOTHING | ClassId::BOOLEAN => self.text(&value.describe()),
            _ => value.get(),
        }
    }
}

fn parse_number(text: &str) -> f64 {
    let radix = [("0x", 16), ("0o", 8), ("0b", 2)]
        .into_iter()
        .find(|(prefix, _)| text.get(..2).is_some_and(|start| start.eq_ignore_ascii_case(prefix)));
    // Rust also reads `inf` and `nan`, in any case.
    let is_word = text.contains(['n', 'N']) && !text.ends_with("Infinity");
    match radix {
        _ if text.is_empty() => 0.0,
        Some((_, radix)) => u128::from_str_radix(&text[2..], radix).map_or(f64::NAN, |number| number as f64),
        None if is_word => f64::NAN,
        None => text.parse().unwrap_or(f64::NAN),
    }
}

fn to_int32(number: f64) -> i32 {
    (number % 4_294_967_296.0) as i64 as i32
}

pub(crate) fn unary(heap: &mut Heap, operator: Unary, operand: Value) -> Flow<Value> {
    Ok(match operator {
        Unary::UnaryPlus => heap.to_number(operand)?.into(),
        Unary::UnaryNegation => (-heap.to_number(operand)?).into(),
        Unary::BitwiseNot => (!to_int32(heap.to_number(operand)?)).into(),
        Unary::LogicalNot => (!operand.is_truthy()).into(),
        Unary::Void => Value::UNDEFINED,
        Unary::Typeof => heap.text(type_of(operand))?.into(),
        Unary::Delete => unreachable!("the compiler refuses `delete`"),
    })
}

fn type_of(value: Value) -> &'static str {
    match value.class() {
        ClassId::NOTHING if value == Value::UNDEFINED => "undefined",
        ClassId::BOOLEAN => "boolean",
        ClassId::NUMBER => "number",
        ClassId::TEXT => "string",
        ClassId::CLOSURE => "function",
        _ => "object",
    }
}

#[inline]
pub(crate) fn binary(heap: &mut Heap, operator: Binary, left: Value, right: Value) -> Flow<Value> {
    match (left.as_number(), right.as_number()) {
        (Some(left), Some(right)) if operator != Binary::In => Ok(arithmetic(operator, left, right)),
        _ => mixed(heap, operator, left, right),
    }
}

#[inline]
fn arithmetic(operator: Binary, left: f64, right: f64) -> Value {
    match operator {
        Binary::Equality | Binary::StrictEquality => (left == right).into(),
        Binary::Inequality | Binary::StrictInequality => (left != right).into(),
        Binary::LessThan => (left < right).into(),
        Binary::LessEqualThan => (left <= right).into(),
        Binary::GreaterThan => (left > right).into(),
        Binary::GreaterEqualThan => (left >= right).into(),
        Binary::Addition => (left + right).into(),
        Binary::Subtraction => (left - right).into(),
        Binary::Multiplication => (left * right).into(),
        Binary::Division => (left / right).into(),
        Binary::Remainder => (left % right).into(),
        // JavaScript and IEEE 754 differ on powers of 1.
        Binary::Exponential if left.abs() == 1.0 && !right.is_finite() => f64::NAN.into(),
        Binary::Exponential => left.powf(right).into(),
        _ => bitwise(operator, to_int32(left), to_int32(right)),
    }
}

fn bitwise(operator: Binary, left: i32, right: i32) -> Value {
    match operator {
        Binary::BitwiseAnd => (left & right).into(),
        Binary::BitwiseOR => (left | right).into(),
        Binary::BitwiseXOR => (left ^ right).into(),
        Binary::ShiftLeft => left.wrapping_shl(right as u32).into(),
        Binary::ShiftRight => left.wrapping_shr(right as u32).into(),
        Binary::ShiftRightZeroFill => (left as u32).wrapping_shr(right as u32).into(),
        _ => unreachable!("`in` takes no numbers, and the compiler refuses `instanceof`"),
    }
}

#[inline(never)]
fn mixed(heap: &mut Heap, operator: Binary, left: Value, right: Value) -> Flow<Value> {
    match (operator, left.as_text(), right.as_text()) {
        (Binary::In, ..) => {
            right.expect(ClassId::RECORD, "a plain object after `in`")?;
            let key = heap.key(left)?;
            Ok(heap.position(right, key).is_some().into())
        }
        (Binary::StrictEquality, ..) => Ok(left.equals(right).into()),
        (Binary::StrictInequality, ..) => Ok((!left.equals(right)).into()),
        (Binary::Equality, ..) => Ok(loosely_equal(heap, left, right)?.into()),
        (Binary::Inequality, ..) => Ok((!loosely_equal(heap, left, right)?).into()),
        (Binary::Addition, Some(_), _) | (Binary::Addition, _, Some(_)) => {
            let (left, right) = (heap.to_text(left)?, heap.to_text(right)?);
            let joined = [left, right].map(|part| heap.symbols.text(part)).concat();
            Ok(heap.text(&joined)?.into())
        }
        (_, Some(left), Some(right)) if operator.is_compare() => {
            Ok(arithmetic(operator, f64::from(compare_texts(heap, left, right) as i8), 0.0))
        }
        _ => Ok(arithmetic(operator, heap.to_number(left)?, heap.to_number(right)?)),
    }
}

pub(super) fn compare_texts(heap: &Heap, left: Symbol, right: Symbol) -> std::cmp::Ordering {
    heap.symbols.text(left).encode_utf16().cmp(heap.symbols.text(right).encode_utf16())
}

fn loosely_equal(heap: &Heap, left: Value, right: Value) -> Flow<bool> {
    let is_primitive = |value: Value| value.class().0 <= ClassId::TEXT.0;
    if left.is_nullish() || right.is_nullish() {
        return Ok(left.is_nullish() && right.is_nullish());
    }
    if left.class() == right.class() || !(is_primitive(left) || is_primitive(right)) {
        return Ok(left.equals(right));
    }
    Ok(heap.to_number(left)? == heap.to_number(right)?)
}
