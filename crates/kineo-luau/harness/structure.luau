-- What a game sees of nested fields, globals, parents and chapters.

local Kineo = require("../src/Core")
local Records = require("./records")
local parseAny = require("../src/Core/Any")
local same = require("./describe").same

local tests = {}

local function open(name)
	return Kineo.open(readSample(`structure/{name}.kineo`))
end

local function refuses(cause, ...)
	local isDone, message = pcall(...)
	assert(not isDone and string.find(message, cause, 1, true), `{cause}: {message}`)
end

function tests.anAnyFieldIsAFrozenValue()
	local values = {}
	for _, entities in open("fields").frames("minds") do
		table.insert(values, { entities[1].value })
	end
	same("minds", values, {
		{ "Idle" },
		{ { Chasing = { who = "18446744073709551615", patience = math.huge } } },
		{ { Counting = { "one", '"twö"' } } },
		{ { Unsure = nil } },
		{},
	})
	assert(table.isfrozen(values[2][1].Chasing))
end

function tests.anyJsonIsReadExactlyOrNotAtAll()
	same(
		"numbers",
		parseAny(" [9007199254740991, -9007199254740992, 1e300, -0.5, false, null, {}] "),
		{ 9007199254740991, "-9007199254740992", 1e300, -0.5, false, nil, {} }
	)
	same("a map", parseAny('{"$map":[[true,1],[null,2],[{"$float":"NaN"},3],["$a",4]]}'), { [true] = 1, ["$a"] = 4 })
	same("no special key", parseAny('{"$some":1,"b":null}'), { ["$some"] = 1 })
	assert(parseAny('{"$float":"NaN"}') ~= parseAny('{"$float":"NaN"}'))
	for _, text in
		{ "", "[1,]", "[1 2]", "[,1]", "{1:2}", '{"a"}', '"a', "01", "1 1", "tru", '{"$map":3}', '{"$float":1}' }
	do
		same(text, parseAny(text), nil)
	end
end

function tests.aGlobalIsNoEntity()
	local replay = open("fields")
	local player = Kineo.newPlayer(replay)
	same("listed", { #replay.schema.tracks, replay.schema.globals[1].name }, { 3, "score" })
	same("before its first sample", { player.global("score") }, {})
	same("spawns", #player.advance(1.2).spawns, 3)
	same("value", { player.global("score") }, { { 1, 0 }, "held" })
	refuses("use player.global", player.entities, "score")
	refuses("use player.entities", player.global, "units")
end

function tests.aClipKeepsNoLabelForTheRowOfAGlobal()
	local replay = open("fields")
	replay.labels[0] = { name = "Elsewhere" }
	replay.labels[1] = { name = "Here" }
	same("labels", Kineo.open(replay.clip(0, 1).write()).labels, { { name = "Here" } })
end

function tests.aLayerIsNoTrack()
	local replay = open("layers")
	same("listed", { #replay.schema.tracks, #replay.schema.globals }, { 1, 2 })
	refuses('no track "cars_2"', replay.frames, "cars_2")
end

function tests.posesAreInTheWorldUnlessAskedForAndGettingOutIsNoGlide()
	local replay = open("parents")
	local player = Kineo.newPlayer(replay)
	local function passenger(time)
		player.seek(time)
		return player.entities("riders")[1].value.position
	end
	same("seated", passenger(0), { 1, 1, 0 })
	same("heights", { passenger(1.499)[2], passenger(1.5)[2] }, { 1, 0 })
	same("recorded", select(2, replay.frames("riders")())[1].value.position, { 1, 1, 0 })

	player.space = "local"
	same("local", { passenger(0), passenger(1.499) }, { { 0.5, 1, 0 }, { 0.5, 1, 0 } })
	player.space = "World"
	refuses('no space "World"', player.entities, "riders")
	refuses('no space "parent"', replay.frames, "riders", "parent")
end

function tests.aChapterIsTakenByItsName()
	local replay = open("chapters")
	local function span(name)
		return { replay.chapter(name).startTime, replay.chapter(name).endTime }
	end
	same("before the next", span(replay.chapters()[1].name), { 0, 0.999999 })
	same("ended", span("Round 1"), { 1, 2 })
	same("open", span("Sudden death ☠"), { 2.5, 4.5 })
	refuses('no chapter "Round 2"', replay.chapter, "Round 2")

	local twice = Records.with(readSample("structure/late.kineo"), Records.CHAPTERS, "\0\1A\0\0\1\1A\2\0")
	refuses('2 chapters are named "A"', Kineo.open(twice).chapter, "A")
	local clip = replay.chapter("Round 1").write()
	assert(string.find(clip, "Round 1") and not string.find(clip, "Sudden"))
end

function tests.theStructureIsWrittenAsRustWroteIt()
	for name, original in { fields = "fields", ["fields-later"] = "fields", layers = "layers", parents = "parents" } do
		local expected = Records.bodyOf(readSample(`structure/{original}.kineo`), Records.STRUCTURE)
		assert(
			expected and Records.bodyOf(open(name).write({ anonymise = "nobody" }), Records.STRUCTURE) == expected,
			name
		)
	end
end

function tests.aFieldThatIsNotPersonalIsFoundByItsFlatNumber()
	local replay = open("fields")
	replay.labels[1] = { name = "red", account = "a" }
	replay.labels[2] = { name = "Bow", account = "a" }
	local player = Kineo.newPlayer(Kineo.open(replay.write({ anonymise = "a" })))
	same(
		"texts",
		{ player.entities("units")[1].value.side, player.entities("bags")[1].value.gun.name },
		{ "red", "Player 2" }
	)
end

function tests.losingTheStructureIsNeverSilent()
	local warnings = {}
	local function warn(warning)
		table.insert(warnings, warning)
	end
	open("fields-malformed").write({ warn = warn })
	same("one copy", { open("fields-malformed").isStructureLost, #warnings }, { false, 0 })
	open("flat").write({ warn = warn })
	assert(open("flat").isStructureLost and string.find(warnings[1], "structure of the fields was damaged"))
end

function tests.theRecorderRefusesWhatOnlyRustRecords()
	local function withField(field)
		field.name, field.kind = "f", field.kind or "int"
		return { tracks = { { name = "t", fields = { field } } } }
	end
	for what, config in
		{
			['the key "count"'] = withField({ count = 2 }),
			['the key "rig"'] = withField({ rig = "arm" }),
			['the key "whole"'] = withField({ whole = true }),
			['the key "sample_on_change"'] = withField({ sample_on_change = true }),
			['"entity"'] = withField({ kind = "entity", role = "parent" }),
			['"colour"'] = withField({ kind = "colour" }),
			['"health"'] = withField({ role = "health" }),
			['the key "global"'] = { tracks = { { name = "t", global = true } } },
			['the key "sample_on"'] = { tracks = { { name = "t", sample_on = { "spawn" } } } },
			['the key "rigs"'] = { rigs = {} },
			['the key "late_event_seconds"'] = { late_event_seconds = 1 },
		}
	do
		refuses(`plays replays that use {what}, but cannot record with it`, Kineo.newRecorder, config)
	end
end

return tests
