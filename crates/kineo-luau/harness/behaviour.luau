-- The window, the transport, refusals and damage.

local Kineo = require("../src/Core")
local same = require("./describe").same

local FIELDS = { { name = "position", kind = "vec3", tolerance = 0.005 } }
local CONFIG = {
	window_seconds = 5,
	tracks = { { name = "dots", rate = 10, fields = FIELDS }, { name = "once", fields = FIELDS } },
}

local function walk(each)
	local recorder = Kineo.newRecorder(CONFIG)
	for tick = 0, 1000 do
		recorder.tick(tick / 50)
		recorder.record(
			"dots",
			{ { position = vector.create(tick / 50, 0, 0) }, if tick < 100 then { position = { 0, 0, 0 } } else nil }
		)
		if tick == 0 then
			recorder.record("once", { { position = { 7, 8, 9 } } })
		elseif tick == 30 then
			recorder.event("wave", { 1 })
		elseif tick == 60 then
			recorder.respawn(1)
		end
		each(recorder, tick)
	end
	return recorder.finish()
end

-- A killcam has what was written once, and a clip outlasts the window while it waits.
local clips = {}
local clean = walk(function(recorder, tick)
	if tick == 500 then
		clips.last = recorder.last(99)
		for name, after in { short = 1, long = 99 } do
			recorder.clip(4, after, function(replay)
				clips[name] = Kineo.open(replay.write())
			end)
		end
	end
end)
for name, span in { last = { 5, 9.9 }, short = { 6, 11 }, long = { 6, 20 } } do
	local player = Kineo.newPlayer(clips[name])
	same(name, { clips[name].startTime, clips[name].endTime }, span)
	same(
		name,
		{ player.entities("dots")[1].value.position, player.entities("once")[1].value.position },
		{ { span[1], 0, 0 }, { 7, 8, 9 } }
	)
end

-- Each event comes once in either direction, and a new lifetime is a despawn and a spawn.
local player = Kineo.newPlayer(Kineo.open(clean))
local wave, one, two =
	{ time = 0.6, kind = "wave", entities = { 1 }, value = {} }, { track = "dots", id = 1 }, { track = "dots", id = 2 }
player.speed = 3
same("first", player.advance(0.2).events, { wave })
same(
	"second",
	player.advance(0.1),
	{ events = {}, despawns = {}, spawns = {}, seeked = false, looped = false, ended = false }
)
local step = player.advance(1)
same("lifetimes", { step.despawns, step.spawns }, { { one, two }, { one } })
player.speed = -1
step = player.advance(99)
same(
	"back",
	{ step.events, step.ended, player.stepFrame("dots", 1), player.stepFrame("dots", -1) },
	{ { wave }, true, 0.1, 0 }
)
player.speed, player.looping = 1, true
player.seek(19.5)
step = player.advance(1.5)
same("round", { step.events, step.looped, step.seeked, player.time() }, { { wave }, true, true, 1 })

-- A refusal names its cause, and changes nothing.
local function refuses(cause, ...)
	local isDone, message = pcall(...)
	assert(not isDone and string.find(message, cause, 1, true), `{cause}: {message}`)
end
local sabotaged = walk(function(recorder, tick)
	if tick == 3 then
		refuses("runs backwards", recorder.tick, 0)
		refuses("must be a number", recorder.tick, 0 / 0)
		refuses('no track "dot"', recorder.record, "dot", {})
		refuses("-1 is no id", recorder.record, "once", { [-1] = {} })
		refuses("is no id", recorder.record, "once", { ["18446744073709551616"] = {} })
		refuses(
			'field "position" is of kind vec3',
			recorder.record,
			"once",
			{ { position = { 1, 2, 3 } }, { position = 5 } }
		)
		refuses("must be declared", recorder.event, "hit", {}, { damage = 1 })
		refuses("over 60 s after", recorder.event, "typo", {}, {}, 1e6)
		refuses("UTF-8", recorder.label, 1, "\xFF")
	end
end)
assert(sabotaged == clean)
refuses('at tracks.a: there is no key "rat"', Kineo.newRecorder, { tracks = { { name = "a", rat = 5 } } })
refuses("not a Kineo replay", Kineo.open, "hello")

-- A clip says what the window could not give it, and each label shows for its own time.
local labelled = Kineo.open(walk(function(recorder, tick)
	recorder.label(1, if tick < 500 then "Ada" else "Bo")
	if tick == 200 or tick == 1000 then
		same("cut short", recorder.last(9).metadata.cut_short_seconds, if tick == 1000 then "4" else nil)
	end
end))
same("labels", { labelled.labelAt(1, 9.9).name, labelled.labelAt(1, 10).name }, { "Ada", "Bo" })

-- Damage to any byte costs at most its own record.
for at = 1, #clean do
	local replay = Kineo.open(
		string.sub(clean, 1, at - 1) .. string.char(255 - string.byte(clean, at)) .. string.sub(clean, at + 1)
	)
	local found = 0
	for _, pull in { replay.frames("dots"), replay.frames("once"), replay.events() } do
		found += if pull() then 1 else 0
	end
	assert(found >= 2, at)
end

return true
