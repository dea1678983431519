-- Records with correct checksums that hold anything. `structure.rs` limits the memory.

local Events = require("../src/Core/Events")
local File = require("../src/Core/File")
local Kineo = require("../src/Core")
local Records = require("./records")
local newBlocks = require("../src/Core/Blocks")
local same = require("./describe").same

local RIG, FIELD, GLOBAL, LAYER = 0, 1, 2, 3
local HUGE = string.rep("\xFF", 9) .. "\1"
local MOST_KILOBYTES = 4096
local item = Records.item

local function sample(name)
	return readSample(`structure/{name}.kineo`)
end

local function useEverything(file)
	local replay = Kineo.open(file)
	local player = Kineo.newPlayer(replay)
	player.advance(0.6)
	for _, track in replay.schema.tracks do
		player.entities(track.name)
		player.stepFrame(track.name, -1)
		replay.frames(track.name)()
	end
	for _, track in replay.schema.globals do
		player.global(track.name)
	end
	replay.events()()
	replay.chapters()
	assert(not Kineo.open(replay.write({ anonymise = "user-1", codec = "plain" })).isStructureLost)
end

-- Whatever one byte of such a record becomes, and wherever it is cut, the replay still plays and is written.
for name, kind in
	{
		fields = Records.STRUCTURE,
		parents = Records.STRUCTURE,
		layers = Records.STRUCTURE,
		late = Records.LATENESS,
		filtered = Records.CHAPTERS,
	}
do
	local file = Kineo.open(sample(name)).write({ codec = "plain" })
	file = if kind == Records.LATENESS then sample(name) else file
	local body = Records.bodyOf(file, kind)
	for at = 1, #body do
		local before, old, after = string.sub(body, 1, at - 1), string.byte(body, at), string.sub(body, at + 1)
		for _, rest in
			{ "", string.char((old + 1) % 256) .. after, string.char((old - 1) % 256) .. after, HUGE .. after }
		do
			useEverything(Records.with(file, kind, before .. rest))
		end
	end
end

-- A structure that does not fit leaves the fields flat.
local function recordFlat(fields, entities)
	local recorder = Kineo.newRecorder({
		codec = "plain",
		window_seconds = 0,
		tracks = { { name = "t", fields = fields }, { name = "u" } },
	})
	recorder.tick(0)
	recorder.record("t", entities)
	return recorder.finish()
end
local small = recordFlat(
	{ { name = "a", kind = "int" }, { name = "a.b", kind = "int" }, { name = "q_0", kind = "rotation" } },
	{ { a = 1, ["a.b"] = 2 } }
)
local NO_OFFSET = string.rep("\0", 12)
for cause, structure in
	{
		["a count without end"] = item(FIELD, `\0\0\5\2{HUGE}\0`),
		["a count beyond the fields"] = item(FIELD, "\0\2\4\2\2\0"),
		["a count of none"] = item(FIELD, "\0\0\5\2\0\0"),
		["a kind that does not suit"] = item(FIELD, "\0\0\12\0\0"),
		["splits without end"] = item(FIELD, `\0\1\5\0{HUGE}`),
		["a split at no dot"] = item(FIELD, "\0\1\5\0\1\0"),
		["a path into another field"] = item(FIELD, "\0\1\5\0\1\1"),
		["a whole field among others"] = item(FIELD, "\0\0\5\1\0"),
		["bones without end"] = item(RIG, `\0{HUGE}`),
		["a bone that is its own parent"] = item(RIG, `\0\1\1{NO_OFFSET}\0`),
		["a rig of another size"] = item(RIG, "\0\0") .. item(FIELD, "\0\2\4\10\1\0\0"),
		["too many rigs"] = string.rep(item(RIG, "\0\0"), 1025),
		["no such track"] = item(GLOBAL, "\2"),
		["layers of each other"] = item(LAYER, "\0\1\0") .. item(LAYER, "\1\0\0"),
		["a layer with other fields"] = item(LAYER, "\1\0\0"),
	}
do
	local heapBefore = gcinfo()
	local replay = Kineo.open(Records.with(small, Records.STRUCTURE, structure))
	assert(gcinfo() - heapBefore < MOST_KILOBYTES, cause)
	same(
		cause,
		{ replay.isStructureLost, Kineo.newPlayer(replay).entities("t")[1].value },
		{ true, { a = 1, ["a.b"] = 2 } }
	)
end

-- A chain of parents is followed further than Luau can recurse, and a circle of them has no pose.
local CHAIN = 21000
for _, isCircle in { false, true } do
	local links = {}
	for id = 1, CHAIN do
		links[id] = { parent = if id < CHAIN then id + 1 elseif isCircle then 1 else nil, position = { 1, 0, 0 } }
	end
	local flat =
		recordFlat({ { name = "parent", kind = "int" }, { name = "position", kind = "vec3", tolerance = 0.5 } }, links)
	local file = Records.with(flat, Records.STRUCTURE, item(FIELD, "\0\0\11\4\4\0"))
	local first = Kineo.newPlayer(Kineo.open(file)).entities("t")[1]
	same("chain", first.value.position, if isCircle then nil else { CHAIN, 0, 0 })
end

-- JSON that nests without end is unknown, and still loses its names.
local deep = string.rep("[", 1e5) .. '"Annika"' .. string.rep("]", 1e5)
local flatText = recordFlat({ { name = "mind", kind = "text" } }, { { mind = deep }, { mind = "Annika said {" } })
local minds = Kineo.open(Records.with(flatText, Records.STRUCTURE, item(FIELD, "\0\0\12\0\0")))
same(
	"deep",
	{ Kineo.newPlayer(minds).entities("t")[1].value, Kineo.newPlayer(minds).entities("t")[2].value },
	{ {}, {} }
)
assert(not string.find(minds.write({ anonymise = "a", names = { "Annika" }, codec = "plain" }), "Annika"))

local wide = recordFlat({ { name = "mind", kind = "text" } }, { { mind = `[{string.rep("[],", 4e5)}0]` } })
local widePlayer = Kineo.newPlayer(Kineo.open(Records.with(wide, Records.STRUCTURE, item(FIELD, "\0\0\12\0\0"))))
assert(string.find(select(2, pcall(widePlayer.entities, "t")), "1200003 bytes is over the limit"))

-- An event is no later than the record allows, and only so many late events are held.
local function withLateEvents(count, kind, lateness)
	local contents = File.read(small)
	local blocks = newBlocks(contents.schema, 0, math.huge)
	for index = 1, count do
		local frame = Events.join(index, { kind = kind, entities = {} })
		frame.ids = { "18446744073709551615" }
		blocks.push(0, frame)
	end
	contents.blocks = blocks.withOpen(blocks.closed)
	return Kineo.open(Records.with(File.write(contents), Records.LATENESS, lateness))
end
same("capped", withLateEvents(1, "a", "\5").events()().time, -4e-6)
same("earliest", withLateEvents(1, "a", HUGE).events()().time, (1 - 2 ^ 52) / 1e6)
local isListed, refusal = pcall(withLateEvents(700, string.rep("a", 1e5), HUGE).events)
assert(not isListed and string.find(refusal, "late events are over the limit"), refusal)

-- A malformed record of chapters is lost whole, and the rest stay.
local chapters = Records.with(small, Records.CHAPTERS, "\0\1A\0\0")
for _, changes in { "\1\1B\0\0\2\1C\0\3", `\1{HUGE}`, "\1\1\xFF\0\0", `\1\1B{HUGE}\0` } do
	local replay = Kineo.open(Records.with(chapters, Records.CHAPTER_CHANGES, changes))
	same("chapters", replay.chapters(), { { name = "A", startTime = 0, endTime = 0 } })
end

return true
