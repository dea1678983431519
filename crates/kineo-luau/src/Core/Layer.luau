--!strict
--!native
-- What one stored track shows at a time. A track of a merged replay has several of these.

local Cursor = require("./Cursor")
local Curve = require("./Curve")
local Pose = require("./Pose")
local Shape = require("./Shape")
local Types = require("./Types")
local Values = require("./Values")
local newLinks = require("./Links")

return function(contents: Types.Contents, stream: number): Types.Layer
	local track = contents.schema.tracks[stream]
	local cursor: Types.Cursor = Cursor.new(contents, stream)
	local links = newLinks(track, cursor)
	local poseLayout: Types.PoseLayout = Pose.layout(track, contents.schema.up)
	local first = track.from or -math.huge
	local last = track.to or math.huge

	local function isShown(time: number): boolean
		return time >= first and time <= last
	end

	local function live(time: number): Types.Cast
		return if isShown(time) then links.live(time) else {}
	end

	local function isInGap(time: number): boolean
		local before = cursor.around(time)
		if not before or before.time == time then
			return false
		end
		local following, isLost = cursor.beside(before, 1)
		return isLost or (if following then following.time else time) - before.time > track.maxGap
	end

	local function nearestFrame(time: number, side: number): number?
		local slice: Types.Slice?
		if side < 0 then
			slice = cursor.around(math.min(time - 1, last))
		else
			slice = select(2, cursor.around(math.max(time, first - 1)))
		end
		return if slice and isShown(slice.time) then slice.time else nil
	end

	local function interpolate(sample: Types.Sample, to: Types.Slice, time: number, mode: string)
		local id, from = sample.id, sample.slice
		local before: Types.Slice? = links.smooth(from, id, -1)
		local after: Types.Slice? = links.smooth(to, id, 1)
		local function numbers(slice: Types.Slice?, index: number): { number }?
			return if slice then Values.numbers(track, slice, slice.rows[id], index) else nil
		end

		for index, field in track.fields do
			local way = field.interpolation or mode
			if field.components == 0 or way == "hold" then
				continue
			end
			local a, b, c, d = numbers(before, index), numbers(from, index), numbers(to, index), numbers(after, index)
			if not b or not c then
				continue
			end
			local advance = Curve.new(
				way,
				if a and before then before.time else nil,
				from.time,
				to.time,
				if d and after then after.time else nil,
				time
			)
			local value = if field.kind == "angle"
				then { Values.wrapAngle(field, Curve.angle(advance, a, b, c, d, field.turn)) }
				elseif field.kind == "rotation" then Curve.rotation(advance, a, b, c, d)
				else Curve.vector(advance, a, b, c, d)
			sample.values[index] = if field.components == 1 then value[1] else value
			sample.origin = "interpolated"
			sample.isPoseInterpolated = sample.isPoseInterpolated or poseLayout.isPart[index] == true
		end
	end

	local function sampleAt(from: Types.Slice, id: Types.Whole, time: number, mode: string): Types.Sample
		local row = from.rows[id]
		local sample: Types.Sample = {
			id = id,
			slice = from,
			values = Values.row(track, from, row),
			origin = "held",
			cut = false,
			isPoseInterpolated = false,
		}
		if from.time == time then
			sample.origin = "recorded"
			sample.cut = Shape.has(track.shape, from, row, Shape.CUT)
				or Shape.has(track.shape, from, row, Shape.RESPAWN)
			return sample
		end
		local to: Types.Slice? = links.smooth(from, id, 1)
		if to then
			interpolate(sample, to, time, mode)
		end
		return sample
	end

	local function isOneLife(one: Types.Slice, other: Types.Slice, id: Types.Whole): boolean
		local earliest = math.min(one.time, other.time)
		local slice: Types.Slice? = if one.time > other.time then one else other
		while slice and slice.time > earliest do
			slice = links.sameLife(slice, id, -1)
		end
		return slice ~= nil
	end

	return {
		poseLayout = poseLayout,
		isShown = isShown,
		live = live,
		isInGap = isInGap,
		nearestFrame = nearestFrame,
		sampleAt = sampleAt,
		isOneLife = isOneLife,
	}
end
