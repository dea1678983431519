--!strict
-- A replay's events, in the order of their own times. One that came late is stored later, and its row's id says how much.

local Cursor = require("./Cursor")
local Types = require("./Types")

local EARLIEST = -(2 ^ 52 - 1)
-- The late events are held in memory. There are few, since only those that missed their own block are stored late.
local MOST_LATE_BYTES = 2 ^ 26
local BYTES_PER_EVENT = 512

-- `block` and `index` are its place in the file.
type Late = { frame: Types.Frame, block: number, index: number }

local function isEarlier(one: Late, other: Late): boolean
	if one.frame.time ~= other.frame.time then
		return one.frame.time < other.frame.time
	end
	return if one.block ~= other.block then one.block < other.block else one.index < other.index
end

return function(contents: Types.Contents, givenPause: (() -> ())?): Types.Agenda
	local pause: () -> () = givenPause or function() end
	local cursor: Types.Cursor = Cursor.new(contents, 0)
	local lateness = contents.lateness or 0
	local lateByBlock: { [number]: { Late }? } = {}
	local lateBytes = 0

	-- A file after a roll-over has no `to`. It shows the events that came too late for the file before it.
	local earliest = if contents.to then contents.from or -math.huge else -math.huge
	local latest = contents.to or math.huge

	local function delayOf(slice: Types.Slice): number
		local id: Types.Whole = slice.ids[1] or 0
		return if type(id) == "number" then math.min(id, lateness) else lateness
	end

	local function findLate(block: number): { Late }
		local found: { Late } = {}
		local bytes = lateBytes
		for index = 1, cursor.blocks[block].frames do
			local slice = cursor.sliceAt(block, index)
			if not slice then
				break
			elseif delayOf(slice) > 0 then
				bytes += BYTES_PER_EVENT + #slice.blobs[1] + #slice.blobs[2]
				if bytes > MOST_LATE_BYTES then
					error(`the late events are over the limit of {MOST_LATE_BYTES} bytes; use kineo repack`, 0)
				end
				local time = math.max(slice.time - delayOf(slice), EARLIEST)
				local frame: Types.Frame = { time = time, ids = { 0 }, cells = slice.cells, blobs = slice.blobs }
				table.insert(found, { frame = frame, block = block, index = index })
			end
			pause()
		end
		lateBytes = bytes
		return found
	end

	local function lateBetween(from: number, to: number): { Late }
		local due: { Late } = {}
		for number, block in cursor.blocks do
			if block.last < from or block.first - lateness > to then
				continue
			end
			local late = lateByBlock[number] or findLate(number)
			lateByBlock[number] = late
			for _, event in late do
				if event.frame.time >= from and event.frame.time <= to then
					table.insert(due, event)
				end
			end
		end
		table.sort(due, isEarlier)
		return due
	end

	local function onTimeBetween(from: number, to: number): Types.Frames
		local pull: Types.Frames = Cursor.walk(cursor, from, to, 0)
		return function(): (Types.Frame?, boolean)
			local slice, isLost = pull()
			while slice and delayOf(slice :: any) > 0 do
				local following, isAlsoLost = pull()
				slice = following
				isLost = isLost or isAlsoLost
			end
			return slice, isLost
		end
	end

	return function(start: number, finish: number): Types.Frames
		local from = math.max(start, earliest)
		local to = math.min(finish, latest)
		if lateness == 0 then
			return Cursor.walk(cursor, from, to, 0)
		end

		local late = lateBetween(from, to)
		local lateTaken = 0
		local pull = onTimeBetween(from, to)
		local onTime, isLost = pull()
		return function(): (Types.Frame?, boolean)
			-- Among equal times, the late one was stored last.
			local nextLate: Late? = late[lateTaken + 1]
			if nextLate and (not onTime or nextLate.frame.time < onTime.time) then
				lateTaken += 1
				return nextLate.frame, false
			end
			local frame, wasLost = onTime, isLost
			onTime, isLost = pull()
			return frame, wasLost
		end
	end
end
