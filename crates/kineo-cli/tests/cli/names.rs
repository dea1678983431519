//! `--labels`, `--attach`, `attachment get` and `--anonymise`.

use serde_json::{Value, json};

use crate::Desk;

fn info(desk: &Desk, file: &str) -> Value {
    serde_json::from_str(&desk.ok(&format!("info {file} --json"))).unwrap()
}

#[test]
fn pack_and_repack_give_the_same_labels_and_participants() {
    let desk = Desk::new();
    desk.ok("pack t.csv --schema s.toml -o bare.kineo");
    for labels in [
        "entity,name,account\n1,\"Ada, L.\",76561198000000042\n7.0,Bot,NA\n7,Bot,\n",
        "\u{feff}Roster\r\nAccount;Name;Entity\r\n76561198000000042;Ada, L.;1\r\n;Bot;7\r\n",
        "{\"entity\":1,\"name\":\"Ada, L.\",\"account\":76561198000000042}\n{\"entity\":7,\"name\":\"Bot\",\"account\":null}",
    ] {
        desk.write("l.csv", labels);
        for command in ["pack t.csv --schema s.toml", "repack bare.kineo"] {
            let (_, errors) = desk.exits(0, &format!("{command} --labels l.csv -o a.kineo"));
            assert!(!errors.contains("warning"), "{errors}");
            let info = info(&desk, "a.kineo");
            let ada = json!({ "id": 1, "name": "Ada, L.", "account": "76561198000000042" });
            assert_eq!(info["labels"], json!([ada, { "id": 7, "name": "Bot", "account": null }]));
            assert_eq!(info["participants"], json!(["76561198000000042"]));
            desk.ok("verify a.kineo --against t.csv");
        }
    }
}

#[test]
fn a_table_that_names_its_entities_comes_back_whatever_their_labels() {
    let desk = Desk::new();
    let table = "time,entity,x\n0,7,1\n0,ball,2\n0,p-1,3\n0,p-2,4\n0,p-3,5\n";
    desk.write("t.csv", table);
    desk.write("l.csv", "entity,name,account\np-1,Alex,a\np-2,Alex,b\np-3,,c\n7,Seven,\n");
    desk.ok("pack t.csv -o bare.kineo");
    for command in ["pack t.csv", "repack bare.kineo"] {
        desk.ok(&format!("{command} --labels l.csv -o a.kineo"));
        let info = info(&desk, "a.kineo");
        let names: Vec<_> = info["labels"].as_array().unwrap().iter().map(|label| &label["name"]).collect();
        assert_eq!(names, ["Seven", "ball", "Alex", "Alex", "p-3"]);
        assert_eq!(info["earlier_labels"], json!([]));
        assert_eq!(desk.ok("unpack a.kineo"), table);
        desk.ok("verify a.kineo --against t.csv");

        desk.ok("repack a.kineo --anonymise -o shared.kineo");
        assert!(!String::from_utf8_lossy(&desk.read("shared.kineo")).contains("p-1"));
    }
}

#[test]
fn a_bad_table_of_labels_is_named_and_one_that_misses_is_warned_of() {
    let desk = Desk::new();
    for (labels, expected) in [
        ("entity,nick\n1,Ada\n", "l.csv, line 1, column 3: there is no column `name`"),
        ("entity,name\n1,Ada\n1,Bo\n", "l.csv, line 3, column 1 (`entity`): entity `1` has another label above"),
        ("entity,name\n,Ada\n", "l.csv, line 2, column 1 (`entity`): every row needs an entity"),
        (
            "entity,name,account\n1,Ada,7.65612E+16\n",
            "l.csv, line 2, column 3 (`account`): `7.65612E+16` is an account",
        ),
    ] {
        desk.write("l.csv", labels);
        let message = desk.fails("pack t.csv --labels l.csv -o a.kineo");
        assert!(message.contains(expected), "{message}");
    }
    desk.write("l.csv", "entity,name,account,team\n1,Ada,a,red\n2,Bo,b,red\nCy,Cy,c,blue\n");
    for command in ["pack t.csv", "repack a.kineo"] {
        let (_, errors) = desk.exits(0, &format!("{command} --labels l.csv -o a.kineo"));
        assert!(errors.contains("warning: l.csv: no row or event has the entity `2` and 1 more"), "{errors}");
        assert!(errors.contains("warning: l.csv: ignoring `team`"), "{errors}");
        assert_eq!(info(&desk, "a.kineo")["participants"], json!(["a"]));
    }
}

#[test]
fn what_a_table_of_labels_leaves_out_stays_as_it_was() {
    let desk = Desk::new();
    desk.ok("pack t.csv -o a.kineo");
    for labels in ["entity,name,account\n1,Ada,a\n7,Bo,\n", "entity,name\n1,Ada L.\n", "entity,account\n7,b\n"] {
        desk.write("l.csv", labels);
        desk.ok("repack a.kineo --labels l.csv -o a.kineo");
    }
    let expected = json!([{ "id": 1, "name": "Ada L.", "account": "a" }, { "id": 7, "name": "Bo", "account": "b" }]);
    assert_eq!(info(&desk, "a.kineo")["labels"], expected);
}

#[test]
fn attachments_go_in_and_come_out_whole() {
    let desk = Desk::new();
    desk.write("picture", [0xF5, 0x4B, 0, 255]);
    desk.ok("pack t.csv --attach level.json=t.csv --attach thumbnail.png=picture -o a.kineo");
    desk.ok("repack a.kineo --attach level.json=s.toml -o a.kineo");
    for (name, source) in [("level.json", "s.toml"), ("thumbnail.png", "picture")] {
        desk.ok(&format!("attachment get a.kineo {name} -o {name}"));
        assert_eq!(desk.read(name), desk.read(source));
    }
    let message = desk.fails("attachment get a.kineo level -o x");
    assert!(message.contains("no attachment `level`; it has `level.json`, `thumbnail.png`"), "{message}");
    assert!(desk.fails("repack a.kineo --attach x=absent -o a.kineo").contains("absent"));
    assert!(desk.fails("repack a.kineo --attach x=t.csv --attach x=s.toml -o a.kineo").contains("two files"));
    desk.exits(2, "pack t.csv --attach level.json -o a.kineo");
}

#[test]
fn anonymising_says_what_it_changed_and_what_it_dropped() {
    let desk = Desk::new();
    desk.write("s.toml", "[tracks.t.fields]\nweapon = { kind = 'text', personal = false }\nchat.kind = 'text'");
    desk.write("t.csv", "time,entity,weapon,chat\n0,1,rifle,hi Rifle\n");
    desk.write("l.csv", "entity,name,account\n1,Rifle,user-1\n");
    desk.ok("pack t.csv --schema s.toml --labels l.csv --attach photo=t.csv -o a.kineo");
    let (_, errors) = desk.exits(0, "repack a.kineo --anonymise -o a.kineo");
    assert!(errors.starts_with("Anonymising changed track `t`, field `chat`; labels; participants.\n"), "{errors}");
    assert!(errors.contains("warning: the attachment `photo` was dropped"), "{errors}");
    assert_eq!(desk.ok("unpack a.kineo"), "time,entity,weapon,chat\n0,1,rifle,hi Player 1\n");

    desk.ok("pack t.csv -o bare.kineo");
    assert!(desk.exits(0, "repack bare.kineo --anonymise -o a.kineo").1.contains("has no labels"));
}

#[test]
fn a_plot_takes_a_label_and_names_an_entity_that_is_not_there() {
    let desk = Desk::new();
    desk.write("t.csv", "time,entity,x,y,z\n0,Ann,0,0,0\n0,Bo,5,0,5\n0.5,Ann,1,0,0\n0.5,Bo,5,0,6\n");
    desk.ok("pack t.csv -o a.kineo");
    desk.ok("plot a.kineo --entity Bo -o a.svg");
    let svg = String::from_utf8(desk.read("a.svg")).unwrap();
    assert!(svg.contains(">Bo<") && !svg.contains(">Ann<"), "{svg}");
    for (entities, cause) in [("Bo --entity 99", "entity 99 has"), ("99", "[99]"), ("Cy", "the label `Cy`")] {
        let message = desk.exits(1, &format!("plot a.kineo --entity {entities} -o b.svg")).1;
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn roles_follow_common_names_and_info_shows_them() {
    let desk = Desk::new();
    let kinds = "velocity.kind = 'vec3'\nscale.kind = 'vec3'\nplace.kind = 'vec3'\nquaternion.kind = 'rotation'";
    desk.write("s.toml", format!("[tracks.t.fields]\n{kinds}"));
    let row = json!({
        "time": 0, "entity": 1, "velocity": [0, 0, 1], "scale": [1, 1, 1], "place": [4, 5, 6], "quaternion": [0, 0, 0, 1],
    });
    desk.write("t.jsonl", row.to_string());
    desk.ok("pack t.jsonl --schema s.toml -o a.kineo");
    let roles = json!({ "position": "place", "rotation": "quaternion", "scale": "scale" });
    assert_eq!(info(&desk, "a.kineo")["tracks"][0]["roles"], roles);
    let text = desk.ok("info a.kineo");
    assert!(
        text.contains("1 sample of 1 entity in 1 frame\n  roles: position is `place`, rotation is `quaternion`"),
        "{text}"
    );
}
