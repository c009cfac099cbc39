//! Writes JSON for people to read and diff: whatever fits on a line stays on one.

use serde::Serialize;
use serde_json::Value;

const WIDTH: usize = 100;

/// A value as a file would hold it.
pub fn tree_of(value: &impl Serialize) -> Value {
    // Through text, so that an `f32` keeps its short spelling: 0.35, not 0.3499999940395355.
    let compact = serde_json::to_string(value).expect("Agon's types have string keys");
    serde_json::from_str(&compact).expect("serde_json reads what it writes")
}

/// The text of a file that holds `value`.
pub fn pretty(value: &impl Serialize) -> String {
    let mut text = String::new();
    write(&tree_of(value), 0, &mut text);
    text + "\n"
}

fn write(value: &Value, depth: usize, text: &mut String) {
    let (brackets, members): (_, Vec<(String, &Value)>) = match value {
        Value::Array(items) => (['[', ']'], items.iter().map(|v| (String::new(), v)).collect()),
        Value::Object(map) => {
            let label = |key: &str| format!("{}: ", Value::from(key));
            (['{', '}'], map.iter().map(|(key, v)| (label(key), v)).collect())
        }
        Value::Number(number) => return *text += number.to_string().trim_end_matches(".0"),
        _ => return *text += &value.to_string(),
    };
    let flat = depth > 0 && members.len() < WIDTH && value.to_string().len() + 4 * depth < WIDTH;
    let gap = |depth| if flat { String::new() } else { format!("\n{}", "  ".repeat(depth)) };
    text.push(brackets[0]);
    for (index, (label, member)) in members.into_iter().enumerate() {
        if index > 0 {
            *text += if flat { ", " } else { "," };
        }
        *text += &(gap(depth + 1) + &label);
        write(member, depth + 1, text);
    }
    *text += &gap(depth);
    text.push(brackets[1]);
}
