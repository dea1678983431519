--!strict
--!native
-- How an entity's samples follow one another: where playback may glide, and where it must not.

local Roles = require("./Roles")
local Shape = require("./Shape")
local Types = require("./Types")
local Values = require("./Values")
local guessJump = require("./Jump")

-- The field to watch for jumps: the position, unless it has a max_speed and so has had its jumps marked.
local function watchedField(track: Types.Track): number?
	local position: number? = Roles.position(track)
	return if position and track.fields[position].maxSpeed then nil else position
end

return function(track: Types.Track, cursor: Types.Cursor)
	local shape, watched = track.shape, watchedField(track)
	local parentField: number? = Roles.named(track, "parent")

	local function parentOf(slice: Types.Slice, id: Types.Whole): Types.Whole?
		return if parentField then Values.field(track, slice, slice.rows[id], parentField) else nil
	end

	-- The next sample of the same lifetime on one side, and whether frames were lost on the way.
	local function sameLife(slice: Types.Slice, id: Types.Whole, side: number): (Types.Slice?, boolean)
		local other, isLost = cursor.beside(slice, side)
		while other and shape.sparse and math.abs(other.time - slice.time) <= track.maxGap and not other.rows[id] do
			local further, isAlsoLost = cursor.beside(other, side)
			other, isLost = further, isLost or isAlsoLost
		end
		if not other or not other.rows[id] or (shape.sparse and math.abs(other.time - slice.time) > track.maxGap) then
			return nil, isLost
		end
		local later = if side > 0 then other else slice
		return if Shape.has(shape, later, later.rows[id], Shape.RESPAWN) then nil else other, isLost
	end

	-- The same, unless a gap, a marked cut or a change of parent lies between.
	local function joined(slice: Types.Slice, id: Types.Whole, side: number): Types.Slice?
		local other, isLost = sameLife(slice, id, side)
		if not other or isLost or math.abs(other.time - slice.time) > track.maxGap then
			return nil
		elseif parentOf(slice, id) ~= parentOf(other, id) then
			return nil
		end
		local later = if side > 0 then other else slice
		return if Shape.has(shape, later, later.rows[id], Shape.CUT) then nil else other
	end

	local function isJump(from: Types.Slice, to: Types.Slice, id: Types.Whole, field: number): boolean
		local function step(one: Types.Slice, other: Types.Slice): (number?, number)
			local here: { number }? = Values.numbers(track, one, one.rows[id], field)
			local there: { number }? = Values.numbers(track, other, other.rows[id], field)
			return if here and there then Values.distance(here, there) else nil, math.abs(other.time - one.time) / 1e6
		end
		-- In a sparse track they reach no further than its max_gap.
		local function stepsFrom(start: Types.Slice, side: number): () -> (number?, number)
			local last = start
			return function(): (number?, number)
				local previous, onward = last, joined(last, id, side)
				if not onward or (shape.sparse and math.abs(onward.time - start.time) > track.maxGap) then
					return nil, 0
				end
				last = onward
				return step(previous, onward)
			end
		end
		local length, seconds = step(from, to)
		local tolerance = track.fields[field].tolerance
		return length ~= nil and guessJump(length, seconds, tolerance, stepsFrom(from, -1), stepsFrom(to, 1))
	end

	-- The next sample on one side, if the entity moves continuously between.
	local function smooth(slice: Types.Slice, id: Types.Whole, side: number): Types.Slice?
		local other, field = joined(slice, id, side), watched
		if not other or not field then
			return other
		end
		local earlier, later = if side > 0 then slice else other, if side > 0 then other else slice
		local jumps: { [Types.Whole]: boolean } = later.jumps or {}
		if jumps[id] == nil then
			jumps[id] = isJump(earlier, later, id, field)
			later.jumps = jumps
		end
		return if jumps[id] then nil else other
	end

	-- The last sample of each entity that is live at a time.
	local function live(time: number): { [Types.Whole]: Types.Slice }
		local samples: { [Types.Whole]: Types.Slice }, slice = {}, (cursor.around(time))
		while slice and (not shape.sparse or time - slice.time <= track.maxGap) do
			for _, id in slice.ids do
				samples[id] = samples[id] or slice
			end
			slice = if shape.sparse then (cursor.beside(slice, -1)) else nil
		end
		return samples
	end

	return { sameLife = sameLife, smooth = smooth, live = live }
end
