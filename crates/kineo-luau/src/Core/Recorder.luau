--!strict
-- Records a game in memory, tick by tick, and keeps a rolling window. A call that fails changes nothing.

local Config = require("./Config")
local Events = require("./Events")
local File = require("./File")
local Notes = require("./Notes")
local Replay = require("./Replay")
local Rotation = require("./Rotation")
local Schema = require("./Schema")
local Types = require("./Types")
local Values = require("./Values")
local Whole = require("./Whole")
local newBlocks = require("./Blocks")
local newSampler = require("./Sampler")
local newWindow = require("./Window")

-- Events must come in order, so one with a wrong time far ahead would shut out all the others.
local MOST_AHEAD = 60e6

-- `missing` is how much of what was asked for had left the window.
type Waiting = { from: number, to: number, missing: number, deliver: (replay: any) -> () }

local function micros(seconds: number): number
	if type(seconds) ~= "number" or not (math.abs(seconds) < 2 ^ 51 / 1e6) then
		error("a time must be a number of seconds within 71 years of zero", 3)
	end
	return Rotation.round(1e6 * seconds)
end

local function checkId(id: any): Types.Whole
	return Whole.normal(id, false) or error(`{id} is no id: it must be a whole number from 0, or such digits`, 0)
end

local function checkText(text: any): string
	return if type(text) == "string" and utf8.len(text)
		then text
		else error("names, tags and metadata must be UTF-8 text", 3)
end

-- With `isWindowOnly`, nothing but the rolling window is kept. `tap` is for the Roblox layer: it gets each frame and event.
return function(config: Types.Config, isWindowOnly: boolean?, tap: ((stream: number, frame: Types.Frame) -> ())?)
	local schema: Types.Schema, windowLength: number = Config.schema(config)
	local file: any = if isWindowOnly then nil else newBlocks(schema, Config.blocks(config))
	local window: any = if windowLength > 0 then newWindow(schema) else nil
	local notes: Types.Notes, samplers: { any }, waiting: { Waiting } = Notes.declaredIn(schema), {}, {}
	for stream, track in schema.tracks do
		samplers[stream] = newSampler(track)
	end
	local now: number?, lastEvent, isFinished = nil, -math.huge, false
	local firstTick = math.huge
	-- How many values were not finite or out of range.
	local recorder = { unknownValues = 0 }

	local function current(): number
		return if isFinished
			then error("the recorder is finished", 3)
			else now or error("there is no tick yet; call tick first", 3)
	end

	local function rounded(time: number): number
		local step = 2 * schema.timeTolerance
		return if step == 0 then time else (time + schema.timeTolerance) // step * step
	end

	local function push(stream: number, frame: Types.Frame)
		if file then
			file.push(stream, frame)
		end
		if window then
			window.push(stream, frame)
		end
		if tap then
			tap(stream, frame)
		end
	end

	local function commit()
		local time = rounded(now or 0)
		for stream, sampler in samplers do
			local frame = sampler.commit(time)
			if frame then
				push(stream, frame)
			end
		end
	end

	local function fromWindow(from: number, to: number, missing: number): any
		local contents = { schema = schema, notes = notes, blocks = window.blocks(), finished = true }
		local clip = Replay.of(contents).clip(from / 1e6, to / 1e6)
		if missing > 0 then
			clip.metadata.cut_short_seconds = tostring(missing / 1e6)
		end
		return clip
	end

	-- A clip waits a second past its end, for the samples that shape how it ends.
	local function deliver(time: number)
		for _, clip in table.clone(waiting) do
			if clip.to + 1e6 < time then
				table.remove(waiting, table.find(waiting, clip))
				clip.deliver(fromWindow(clip.from, clip.to, clip.missing))
			end
		end
	end

	-- Also gives how much was recorded in those seconds, and has left the window.
	local function windowStart(seconds: number): (number, number)
		if not window or not (seconds >= 0) then
			error("this needs a rolling window, and a length of 0 or more", 3)
		end
		local start = current() - math.min(1e6 * seconds, windowLength)
		return start, math.round(start - math.max(current() - 1e6 * seconds, firstTick))
	end

	-- Commits the last tick, and starts one at this time on the game's clock.
	function recorder.tick(seconds: number)
		local time = micros(seconds)
		if (now or isFinished) and time < current() then
			error(`time runs backwards, from {current() / 1e6} s to {seconds} s`, 2)
		elseif now and rounded(time) == rounded(now) then
			for _, sampler in samplers do
				sampler.repeatTick()
			end
		else
			commit()
		end
		now, firstTick = time, math.min(firstTick, time)
		if file then
			file.advance(time)
		end
		if window then
			local oldest = time - windowLength
			for _, clip in waiting do
				oldest = math.min(oldest, clip.from)
			end
			window.advance(time, oldest)
		end
		if #waiting > 0 then
			deliver(time)
		end
	end

	-- Whether this tick takes a sample of a track. If so, record it.
	function recorder.isDue(name: string): boolean
		return samplers[Schema.track(schema, name)].isDue(current())
	end

	-- Records a track's live entities, by id, if a sample is due. Leaving one out despawns it. A field that is nil, not
	-- finite or out of range is recorded as unknown.
	function recorder.record(name: string, entities: { [Types.Whole]: Types.Values })
		local stream: number = Schema.track(schema, name)
		if not samplers[stream].isDue(current()) then
			return
		end
		local frame: Types.Frame, unknown = { time = 0, ids = {}, cells = {}, blobs = {} }, 0
		local isRecorded, cause = pcall(function(): any
			for id, values in entities do
				unknown += Values.append(schema.tracks[stream], frame, checkId(id), values)
			end
			return samplers[stream].offer(frame)
		end)
		if not isRecorded then
			error(`track "{name}", at or after entity {frame.ids[#frame.ids]}: {cause}`, 2)
		end
		recorder.unknownValues += unknown
	end

	-- Logs an event, by default at the time of the tick. Only a kind with fields needs declaring.
	function recorder.event(kind: string, entities: { Types.Whole }?, values: Types.Values?, seconds: number?)
		local time, ids: { Types.Whole } = if seconds and not isFinished then micros(seconds) else current(), {}
		if time < lastEvent then
			error(`time runs backwards, from an event at {lastEvent / 1e6} s to {time / 1e6} s`, 2)
		end
		if now and time > math.max(now, lastEvent) + MOST_AHEAD then
			error(`an event at {time / 1e6} s is over 60 s after both the tick and the last event`, 2)
		end
		for index, id in entities or {} :: { Types.Whole } do
			ids[index] = checkId(id)
		end
		local frame, unknown = Events.pack(schema, time, checkText(kind), ids, values or {})
		lastEvent, recorder.unknownValues = time, recorder.unknownValues + unknown
		push(0, frame)
	end

	-- Takes a sample of every track whatever its rate, as for the moment of a kill.
	function recorder.forceSample()
		for _, sampler in samplers do
			sampler.force()
		end
	end

	-- Says that an entity has jumped, so playback must not glide.
	function recorder.cut(id: Types.Whole)
		for _, sampler in samplers do
			sampler.mark(checkId(id), false)
		end
	end

	-- Says that an id names a new lifetime.
	function recorder.respawn(id: Types.Whole)
		for _, sampler in samplers do
			sampler.mark(checkId(id), true)
		end
	end

	-- Forgets an id's labels that neither the window nor a waiting clip can show.
	local function forgetEarlier(id: Types.Whole)
		local oldest = (now or -math.huge) - windowLength
		for _, clip in waiting do
			oldest = math.min(oldest, clip.from)
		end
		local list = notes.earlier[id]
		while #list > 1 and list[1].ending <= oldest do
			table.remove(list, 1)
		end
	end

	-- Names an entity from this tick on, and keeps any earlier label for its own time. Its account becomes a participant.
	function recorder.label(id: Types.Whole, name: string, account: string?)
		local label: Types.Label = { name = checkText(name), account = if account then checkText(account) else nil }
		local key = checkId(id)
		local old: Types.Label? = notes.labels[key]
		if old and (old.name ~= name or old.account ~= account) then
			Notes.addEarlier(notes, key, old, if now then math.min(now, rounded(now)) else Notes.NEVER_SHOWN)
			if not file then
				forgetEarlier(key)
			end
		end
		notes.labels[key] = label
		if account then
			Notes.addOnce(notes.participants, account)
		end
	end

	function recorder.setMetadata(key: string, value: string | number)
		notes.metadata[checkText(key)] = checkText(tostring(value))
	end

	function recorder.addTag(tag: string)
		Notes.addOnce(notes.tags, checkText(tag))
	end

	function recorder.attach(name: string, bytes: string)
		if #checkText(name) < 1 or #name > 240 or type(bytes) ~= "string" then
			error("an attachment is a string, with a name of 1 to 240 bytes", 2)
		end
		notes.attachments[name] = bytes
	end

	-- The last seconds of the window, up to the frames that have committed. Recording goes on.
	function recorder.last(seconds: number): any
		local from, missing = windowStart(seconds)
		return fromWindow(from, current(), missing)
	end

	-- Hands over the span around this tick, once the recording has passed its end or has finished.
	function recorder.clip(before: number, after: number, onReady: (replay: any) -> ())
		local from, missing = windowStart(before)
		local to = current() + math.max(micros(after), 0)
		table.insert(waiting, { from = from, to = to, missing = missing, deliver = onReady })
	end

	-- Ends the recording, and gives the file; or nil if there is only a window.
	function recorder.finish(pause: (() -> ())?): string?
		if isFinished then
			error("the recorder is finished", 2)
		end
		commit()
		isFinished = true
		deliver(math.huge)
		return if file
			then File.write(
				{ schema = schema, notes = notes, blocks = file.withOpen(file.closed), finished = true },
				pause
			)
			else nil
	end

	return recorder
end
