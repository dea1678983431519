-- Checks that Luau reads and plays a replay as Rust did. `agreement.rs` makes what is expected.

local Describe = require("./describe")
local Kineo = require("../src/Core")
local same = Describe.same

local function isHollow(value)
	if type(value) ~= "table" then
		return false
	end
	for _, member in value do
		if not isHollow(member) then
			return false
		end
	end
	return true
end

-- Where a child cannot be placed, Rust also drops a struct that held only the pose. Luau keeps its table.
local function dropHollow(found, expected)
	if type(found) ~= "table" or table.isfrozen(found) or type(expected) ~= "table" then
		return
	end
	for key, member in found do
		if expected[key] == nil and isHollow(member) then
			found[key] = nil
		else
			dropHollow(member, expected[key])
		end
	end
end

local function sameRows(place, entities, expected, space)
	local rows = {}
	for index, entity in entities do
		rows[index] = { id = entity.id, origin = entity.origin, value = entity.value }
	end
	if space == "world" then
		dropHollow(rows, expected)
	end
	same(place, rows, expected)
end

local function checkFrames(replay, track, expected)
	local count = 0
	for time, entities in replay.frames(track.name, expected.space) do
		if count % expected.stride == 0 then
			local frame = expected.frames[count // expected.stride + 1]
			same(`frame {count} of {track.name}`, time, frame.time)
			sameRows(`{track.name} in {expected.space} at {time}`, entities, frame.rows, expected.space)
		end
		count += 1
	end
	same(`frames of {track.name}`, count, expected.count)
end

local function checkMoments(replay, track, moments)
	local player = Kineo.newPlayer(replay)
	for _, moment in moments do
		local place = `{track.name}, {moment.mode} in {moment.space} at {moment.time}`
		player.seek(moment.time)
		player.space, player.interpolation = moment.space, moment.mode
		local entities, isGap = Describe.shown(player, track)
		sameRows(place, entities, moment.rows, moment.space)
		same(`{place}: gap`, isGap, moment.gap)
		same(`{place}: next frame`, player.stepFrame(track.name, moment.side), moment.beside)
	end
end

return function(file, expected)
	local replay = Kineo.open(file)
	same("chapters", replay.chapters(), expected.chapters)
	local events = {}
	for event in replay.events() do
		table.insert(events, event)
	end
	same("events", events, expected.events)

	for _, list in { "tracks", "globals" } do
		same(list, #replay.schema[list], #expected[list])
		for index, track in replay.schema[list] do
			same("name", track.name, expected[list][index].name)
			checkFrames(replay, track, expected[list][index].recorded)
			checkMoments(replay, track, expected[list][index].moments)
		end
	end

	local player = Kineo.newPlayer(replay)
	player.looping = true
	for index, step in expected.steps do
		player.speed = step.speed
		local found = player.advance(step.seconds)
		-- After a loop, any id may be in both of these lists.
		if found.looped then
			found.despawns, found.spawns = step.step.despawns, step.step.spawns
		end
		same(`step {index}`, found, step.step)
	end
end
