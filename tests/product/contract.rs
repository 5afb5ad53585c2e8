//! Our schema holds all of Ister's, whose every member is a row of `ister-api.tsv`.

use crate::harness::*;
use crate::restricted::schema::Schema;

/// As the schema language spells it.
fn spelt(kind: &Value) -> String {
    match kind["kind"].text() {
        "NON_NULL" => format!("{}!", spelt(&kind["ofType"])),
        "LIST" => format!("[{}]", spelt(&kind["ofType"])),
        _ => kind["name"].text().to_owned(),
    }
}

fn type_and_default(member: &Value) -> String {
    let default = member["defaultValue"].as_str().map(|value| format!(" = {value}"));
    spelt(&member["type"]) + &default.unwrap_or_default()
}

/// An app that knows nothing of an input can leave it out only if this holds.
fn is_optional(input: &Value) -> bool {
    input["type"]["kind"] != "NON_NULL" || !input["defaultValue"].is_null()
}

fn find<'a>(list: &'a Value, name: &str) -> Option<&'a Value> {
    list.as_array()?.iter().find(|member| member["name"] == name)
}

fn check(schema: &Schema, [kind, owner, name, arguments, result]: [&str; 5]) -> Result<(), String> {
    let list = match kind {
        "field" => "fields",
        "input" => "inputFields",
        "enum" => "enumValues",
        "union" => "possibleTypes",
        _ => panic!("a row of the unknown kind {kind}"),
    };
    let member =
        find(&schema.0, owner).and_then(|owner| find(&owner[list], name)).ok_or("is missing")?;
    if !result.is_empty() && type_and_default(member) != result {
        return Err(format!("is {}", type_and_default(member)));
    }
    let mut wanted: Vec<_> = arguments.split(", ").filter(|it| !it.is_empty()).collect();
    for argument in member["args"].as_array().into_iter().flatten() {
        let ours = format!("{}: {}", argument["name"].text(), type_and_default(argument));
        if wanted.extract_if(.., |wanted| *wanted == ours).count() == 0 && !is_optional(argument) {
            return Err(format!("also needs {ours}"));
        }
    }
    wanted.first().map_or(Ok(()), |argument| Err(format!("lacks {argument}")))
}

#[test]
fn every_row_of_isters_api_holds() {
    let home = Home::new(Engine::Sqlite);
    let (_server, admin) = home.serve();
    let schema = Schema::of(&admin);
    let rows = include_str!("ister-api.tsv").lines().skip(1);
    let rows: Vec<[&str; 5]> =
        rows.map(|row| row.split('\t').collect::<Vec<_>>().try_into().unwrap()).collect();
    assert!(rows.len() > 700);

    let faults = rows.iter().filter_map(|row| {
        check(&schema, *row).err().map(|fault| format!("{}.{} {fault}", row[1], row[2]))
    });
    assert_eq!(faults.collect::<Vec<_>>(), [""; 0]);
    for [_, input, ..] in rows.iter().filter(|row| row[0] == "input") {
        for field in schema.0.named(input)["inputFields"].list() {
            let is_isters = rows.iter().any(|row| row[1] == *input && field["name"] == row[2]);
            assert!(is_isters || is_optional(field), "{input} also needs {}", field["name"]);
        }
    }
}
