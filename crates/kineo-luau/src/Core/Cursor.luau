--!strict
--!native
-- One stream's frames, decoded as far as they are asked for. A few blocks are kept.

local Codecs = require("./Codecs")
local Events = require("./Events")
local Roster = require("./Roster")
local Types = require("./Types")

local BLOCKS_KEPT = 4
local MOST_BLOCK_CELLS = 2 ^ 23

type Open = { number: number, slices: { Types.Slice }, roster: Types.Roster, decoder: Types.Decoder?, rows: number }

local Cursor = {}

function Cursor.isMissingBetween(earlier: Types.Block, later: Types.Block): boolean
	return later.sequence ~= earlier.sequence + 1 or earlier.isUnfinished == true
end

-- A stream's blocks in order, without any that overlap. `afterLoss` is also set where a number is skipped.
function Cursor.blocksOf(contents: Types.Contents, stream: number): { Types.Block }
	local all: { Types.Block }, blocks: { Types.Block } = {}, {}
	for _, block in contents.blocks do
		if block.stream == stream then
			table.insert(all, table.clone(block))
		end
	end
	table.sort(all, function(one: Types.Block, other: Types.Block): boolean
		return one.sequence < other.sequence
	end)
	for _, block in all do
		local last: Types.Block? = blocks[#blocks]
		if not last or (block.sequence > last.sequence and block.first >= last.last + math.min(stream, 1)) then
			block.afterLoss = block.afterLoss or (last ~= nil and Cursor.isMissingBetween(last, block))
			table.insert(blocks, block)
		end
	end
	return blocks
end

function Cursor.new(contents: Types.Contents, stream: number): Types.Cursor
	local blocks, shape: Types.Shape = Cursor.blocksOf(contents, stream), Events.shapeOf(contents.schema, stream)
	local recent: { Open } = {}

	local function open(number: number): Open
		for _, block in recent do
			if block.number == number then
				return block
			end
		end
		local head, roster: Types.Roster = blocks[number], Roster.new(shape)
		local cells = head.frames + head.rows * (shape.width + #shape.blobs)
		if cells > MOST_BLOCK_CELLS then
			error(`a block of {cells} cells is over the limit of {MOST_BLOCK_CELLS}`, 0)
		end
		local decoder = if head.payload then Codecs[head.codec].decoder(roster, head.payload) else nil
		local block: Open = { number = number, slices = {}, roster = roster, decoder = decoder, rows = 0 }
		table.insert(recent, 1, block)
		table.remove(recent, BLOCKS_KEPT + 1)
		return recent[1]
	end

	-- Gives nil past the end of a block, or of as much of it as decodes.
	local function sliceAt(number: number, index: number): Types.Slice?
		local block, head = open(number), blocks[number]
		while #block.slices < index and block.decoder do
			local last: Types.Slice? = block.slices[#block.slices]
			local isIntact, step = pcall(block.decoder :: Types.Decoder)
			local time = if last and isIntact then last.time + step else head.first
			block.rows += #block.roster.ids
			local isInOrder = not last or time >= last.time + math.min(stream, 1)
			if isIntact and isInOrder and time <= head.last and block.rows <= head.rows then
				local slice: any = Roster.export(block.roster, time)
				slice.rows = if last and last.ids == slice.ids then last.rows else Roster.rows(slice.ids)
				slice.stream = stream
				slice.block, slice.index = number, #block.slices + 1
				block.slices[slice.index] = slice
			end
			if block.slices[#block.slices] == last or #block.slices == (head.intactFrames or head.frames) then
				block.decoder = nil
			end
		end
		return block.slices[index]
	end

	local function lastOf(number: number): (Types.Slice?, boolean)
		local isWhole, slices = sliceAt(number, blocks[number].frames) ~= nil, open(number).slices
		return slices[#slices], isWhole
	end

	-- The nearest frame in this block or beyond it on one side, and whether any were lost on the way.
	local function from(start: number, side: number, isLost: boolean): (Types.Slice?, boolean)
		for number = start, if side > 0 then #blocks else 1, side do
			local slice, isWhole = nil :: Types.Slice?, true
			if side > 0 then
				slice, isLost = sliceAt(number, 1), isLost or blocks[number].afterLoss
			else
				slice, isWhole = lastOf(number)
				isLost = isLost or not isWhole or (number < #blocks and blocks[number + 1].afterLoss)
			end
			if slice then
				return slice, isLost
			end
			isLost = true
		end
		return nil, isLost
	end

	local function beside(slice: Types.Slice, side: number): (Types.Slice?, boolean)
		local neighbour = sliceAt(slice.block, slice.index + side)
		if neighbour then
			return neighbour, false
		end
		return from(slice.block + side, side, side > 0 and slice.index < blocks[slice.block].frames)
	end

	local function around(time: number): (Types.Slice?, Types.Slice?)
		local number = #blocks
		while number > 0 and blocks[number].first > time do
			number -= 1
		end
		local last: Types.Slice? = nil
		if number > 0 then
			local slices = open(number).slices
			while (#slices == 0 or slices[#slices].time <= time) and sliceAt(number, #slices + 1) do
				continue
			end
			local low, high = 0, #slices
			while low < high do
				local middle = (low + high + 1) // 2
				low, high =
					if slices[middle].time <= time then middle else low,
					if slices[middle].time <= time then high else middle - 1
			end
			last = if low > 0 then slices[low] else (from(number - 1, -1, false))
		end
		return last, if last then (beside(last, 1)) else (from(1, 1, false))
	end

	return { shape = shape, blocks = blocks, sliceAt = sliceAt, around = around, beside = beside }
end

-- Gives a stream's frames between two times, and `extra` more on each side, each with whether it follows a loss.
function Cursor.walk(cursor: Types.Cursor, from: number, to: number, extra: number): () -> (Types.Slice?, boolean)
	local before, slice = cursor.around(from - 1)
	for _ = 1, extra do
		if before then
			slice, before = before, (cursor.beside(before, -1))
		end
	end
	local left, isLost = extra, false
	return function(): (Types.Slice?, boolean)
		local current, wasLost = slice, isLost
		left -= if current and current.time > to then 1 else 0
		if not current or left < 0 then
			return nil, false
		end
		slice, isLost = cursor.beside(current, 1)
		return current, wasLost
	end
end

return Cursor
