--!strict
--!native
-- Plays a replay at any speed, in either direction. What it shows depends on the time alone.

local Events = require("./Events")
local Notes = require("./Notes")
local Scene = require("./Scene")
local Schema = require("./Schema")
local Types = require("./Types")
local Whole = require("./Whole")
local newAgenda = require("./Agenda")

return function(replay: any)
	local contents: Types.Contents = replay.contents
	local schema, start, finish = contents.schema, math.round(1e6 * replay.startTime), math.round(1e6 * replay.endTime)
	local agenda: Types.Agenda = newAgenda(contents)
	local scene: Types.Scene = Scene.new(contents)
	local streams: { number } = Schema.streamsByTrack(schema)
	-- For each stored track, the entities that the game has been told about.
	local casts: { [number]: Types.Cast? } = {}
	-- `isFresh` says that the playhead was put where it is, so the events at that very time are still to come.
	local now, fraction, hasSeeked, isFresh = start, 0, false, true
	local player = { speed = 1, paused = false, looping = false, interpolation = "cubic", space = "world" }

	function player.time(): number
		return now / 1e6
	end

	-- Events on the way are not delivered.
	function player.seek(seconds: number)
		now, fraction, hasSeeked, isFresh = math.clamp(math.round(1e6 * seconds), start, finish), 0, true, true
	end

	local function show(stream: number): { Types.Entity }
		if not table.find(Schema.INTERPOLATIONS, player.interpolation) then
			error(`there is no interpolation "{player.interpolation}"`, 3)
		end
		return scene.show(scene.live(stream, now), now, player.interpolation, player.space)
	end

	-- A track's live entities, by ascending id, and whether nothing was recorded here.
	function player.entities(name: string): ({ Types.Entity }, boolean)
		local stream: number = Schema.track(schema, name)
		if schema.tracks[stream].global then
			error(`track "{name}" is global, so it has no entities; use player.global`, 2)
		end
		Scene.checkSpace(player.space)
		return show(stream), scene.isInGap(stream, now)
	end

	-- The value of a global track and its origin, or nil before its first sample.
	function player.global(name: string): (any, string?)
		local stream: number = Schema.track(schema, name)
		if not schema.tracks[stream].global then
			error(`track "{name}" has entities, so it is not global; use player.entities`, 2)
		end
		local row: Types.Entity? = show(stream)[1]
		if not row then
			return nil, nil
		end
		return row.value, row.origin
	end

	-- Seeks to a track's next recorded frame, or with -1 its last, and gives that time if there is one.
	function player.stepFrame(name: string, side: number): number?
		local nearest: number? = nil
		for _, stream in Schema.layersOf(schema, Schema.track(schema, name)) do
			local time = scene.layer(stream).nearestFrame(now, side)
			if time and (not nearest or math.abs(time - now) < math.abs(nearest - now)) then
				nearest = time
			end
		end
		if not nearest or nearest < start or nearest > finish then
			return nil
		end
		player.seek(nearest / 1e6)
		return now / 1e6
	end

	-- Collects the events on the way to `to`, which counts. `from` counts if it is included.
	local function pass(from: number, isIncluded: boolean, to: number, side: number, events: { Types.Event })
		local first = if isIncluded then from else from + side
		local earliest = if side > 0 then first else to
		local latest = if side > 0 then to else first
		if earliest > latest then
			return
		end
		-- An event that came too late for the file before this one is delivered at the start.
		local passed: { Types.Event } = {}
		for frame in agenda(if earliest == start then -math.huge else earliest, latest) do
			passed[#passed + 1] = Events.unpack(schema, frame)
		end
		for index in passed do
			table.insert(events, passed[if side > 0 then index else #passed + 1 - index])
		end
	end

	local function recast(stream: number, step: Types.Step)
		local layer = scene.layer(stream)
		local name: string = Schema.nameOf(schema, stream)
		local old: Types.Cast = casts[stream] or {}
		local new = layer.live(now)
		local hasJumped = step.seeked or step.looped
		local stays: { [Types.Whole]: boolean } = {}
		for _, id: Types.Whole in Notes.sortedKeys(old, Whole.less) do
			stays[id] = not hasJumped and new[id] ~= nil and layer.isOneLife(old[id], new[id], id)
			if not stays[id] then
				step.despawns[#step.despawns + 1] = { track = name, id = id }
			end
		end
		for _, id: Types.Whole in Notes.sortedKeys(new, Whole.less) do
			if not stays[id] then
				step.spawns[#step.spawns + 1] = { track = name, id = id }
			end
		end
		casts[stream] = new
	end

	-- Plays for some real time. Handle the despawns first: an id that names a new lifetime is in both lists.
	function player.advance(seconds: number): Types.Step
		local travel = 1e6 * seconds * (if player.paused then 0 else player.speed)
		if not (seconds >= 0 and math.abs(travel) < 2 ^ 53) then
			error("the time to play for, and the speed, must be finite; and the time 0 or more", 2)
		end
		local side, whole, part = if player.speed < 0 then -1 else 1, math.modf(fraction + travel)
		local near, far, loops =
			if side > 0 then start else finish, if side > 0 then finish else start, player.looping and start < finish
		local time = math.clamp(now + whole, start, finish)
		local step: Types.Step = {
			events = {},
			despawns = {},
			spawns = {},
			seeked = hasSeeked,
			looped = loops and time ~= now + whole,
			ended = false,
		}
		if travel ~= 0 then
			pass(now, isFresh, time, side, step.events)
		end
		if step.looped then
			time = near + math.fmod(now + whole - far, finish - start)
			pass(near, true, time, side, step.events)
		end
		step.ended = time == far and not loops
		now, fraction, hasSeeked, isFresh = time, part, false, isFresh and travel == 0
		for _, stream in streams do
			if not schema.tracks[stream].global then
				recast(stream, step)
			end
		end
		return step
	end

	return player
end
