//! The package on real Luau, beside the Rust implementation.

mod agreement;
mod behaviour;
mod cases;
mod conformance;
mod fakes;
mod games;
mod roblox;
mod shooter;
mod stores;
mod structure;
mod twins;

use kineo::Value;
use mlua::{Function, IntoLua, Lua, LuaSerdeExt, Table};
use serde_json::Value as Json;

struct Luau {
    lua: Lua,
    core: Table,
}

impl Luau {
    fn new() -> Self {
        let lua = fakes::luau().unwrap();
        let core = Luau::chunk(&lua, "return require('../src/Core')").call(()).unwrap();
        Luau { lua, core }
    }

    /// Named as a file beside this one, so that `require` can find its way.
    fn chunk(lua: &Lua, source: &str) -> Function {
        lua.load(source)
            .set_name(concat!("@", env!("CARGO_MANIFEST_DIR"), "/harness/describe"))
            .into_function()
            .unwrap()
    }

    /// Runs a script that has `Kineo` and `input`.
    fn run<T: mlua::FromLuaMulti>(&self, source: &str, input: impl IntoLua) -> T {
        let script = Luau::chunk(&self.lua, &format!("local Kineo, input = ...; {source}"));
        script.call((&self.core, input)).unwrap_or_else(|error| panic!("{error}"))
    }

    fn bytes(&self, bytes: &[u8]) -> mlua::String {
        self.lua.create_string(bytes).unwrap()
    }

    fn json(&self, json: &Json) -> mlua::Value {
        self.lua.to_value_with(json, mlua::SerializeOptions::new().serialize_unit_to_null(false)).unwrap()
    }

    fn whole(&self, number: i128) -> mlua::Value {
        if number.abs() < 1 << 53 {
            mlua::Value::Number(number as f64)
        } else {
            number.to_string().into_lua(&self.lua).unwrap()
        }
    }

    fn value(&self, value: Value<'_>) -> mlua::Value {
        match value {
            Value::Unknown => mlua::Nil,
            Value::Bool(flag) => mlua::Value::Boolean(flag),
            Value::Int(number) => self.whole(number.into()),
            Value::Float(number) => mlua::Value::Number(number),
            Value::Text(text) => mlua::Value::String(self.bytes(text.as_bytes())),
            Value::Bytes(bytes) => mlua::Value::String(self.bytes(bytes)),
            vector => vector.numbers().to_vec().into_lua(&self.lua).unwrap(),
        }
    }
}
