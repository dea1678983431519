--!strict
--!native
-- Composes a child's pose with its parent's.
--
-- All poses are worked out in three dimensions. A vec2 lies on the ground, and its angle turns its first axis towards its
-- second. Any other angle turns about the up axis.

local Roles = require("./Roles")
local Rotation = require("./Rotation")
local Types = require("./Types")
local Values = require("./Values")

local UP: { [string]: { number } } = {
	x = { 1, 0, 0 },
	y = { 0, 1, 0 },
	z = { 0, 0, 1 },
	["-x"] = { -1, 0, 0 },
	["-y"] = { 0, -1, 0 },
	["-z"] = { 0, 0, -1 },
}
-- By the letter of the up axis: the two axes of the ground, and the one that turns the first of those towards the second.
local GROUND: { [string]: { number } } = { x = { 2, 3 }, y = { 1, 3 }, z = { 1, 2 } }
local GROUND_NORMAL: { [string]: { number } } = { x = UP.x, y = UP["-y"], z = UP.z }

local ORIGIN = { 0, 0, 0 }
local NO_TURN = { 0, 0, 0, 1 }
local NO_SCALE = { 1, 1, 1 }

local function cross(a: { number }, b: { number }): { number }
	return { a[2] * b[3] - a[3] * b[2], a[3] * b[1] - a[1] * b[3], a[1] * b[2] - a[2] * b[1] }
end

local function scaled(vector: { number }, by: { number }): { number }
	return { vector[1] * by[1], vector[2] * by[2], vector[3] * by[3] }
end

local function rotated(vector: { number }, by: { number }): { number }
	local once = cross(by, vector)
	local twice = cross(by, once)
	local result: { number } = {}
	for axis, number in vector do
		result[axis] = number + 2 * by[4] * once[axis] + 2 * twice[axis]
	end
	return result
end

-- `height` is the third number of a vec2.
local function readVector(layout: Types.PoseLayout, value: any, height: number): { number }
	if type(value) == "number" then
		return { value, value, value }
	elseif #value == 3 then
		return value
	end
	local vector = { height, height, height }
	vector[layout.ground[1]] = value[1]
	vector[layout.ground[2]] = value[2]
	return vector
end

local function writeVector(layout: Types.PoseLayout, field: Types.Field, vector: { number }): any
	if field.components == 1 then
		return vector[layout.ground[1]]
	end
	return if field.components == 2 then { vector[layout.ground[1]], vector[layout.ground[2]] } else vector
end

local function readTurn(layout: Types.PoseLayout, field: Types.Field, value: any): { number }
	if type(value) ~= "number" then
		return value
	end
	local half = value / field.turn * math.pi
	local axis = layout.turnAxis
	local sine = math.sin(half)
	return { axis[1] * sine, axis[2] * sine, axis[3] * sine, math.cos(half) }
end

local function writeTurn(layout: Types.PoseLayout, field: Types.Field, rotation: { number }): any
	if field.kind == "rotation" then
		return rotation
	end
	local axis = layout.turnAxis
	local sine = rotation[1] * axis[1] + rotation[2] * axis[2] + rotation[3] * axis[3]
	return Values.wrapAngle(field, math.atan2(sine, rotation[4]) / math.pi * field.turn)
end

local Pose = {}

function Pose.layout(track: Types.Track, up: string): Types.PoseLayout
	local position: number? = Roles.position(track)
	local turn: number? = Roles.named(track, "rotation") or Roles.named(track, "yaw")
	local namedScale: number? = Roles.named(track, "scale")
	local scale = if namedScale ~= position then namedScale else nil

	local isPart: { [number]: boolean } = {}
	for _, index in { position = position, turn = turn, scale = scale } :: any do
		isPart[index] = true
	end

	local isFlat = position ~= nil and track.fields[position].kind == "vec2"
	local isQuaternion = turn ~= nil and track.fields[turn].kind == "rotation"
	-- A quaternion beside a vec2 turns about z, as in every engine that draws 2D in 3D.
	local letter = if isFlat and isQuaternion then "z" else string.sub(up, -1)
	return {
		fields = track.fields,
		position = position,
		turn = turn,
		scale = scale,
		isPart = isPart,
		parent = Roles.named(track, "parent"),
		ground = GROUND[letter],
		turnAxis = if isFlat then GROUND_NORMAL[letter] else UP[up],
	}
end

-- Returns nil if a part of the pose is unknown.
function Pose.read(layout: Types.PoseLayout, sample: Types.Sample): Types.Pose?
	local values = sample.values
	for index in layout.isPart do
		if values[index] == nil then
			return nil
		end
	end
	return {
		position = if layout.position then readVector(layout, values[layout.position], 0) else ORIGIN,
		rotation = if layout.turn then readTurn(layout, layout.fields[layout.turn], values[layout.turn]) else NO_TURN,
		scale = if layout.scale then readVector(layout, values[layout.scale], 1) else NO_SCALE,
		isInterpolated = sample.isPoseInterpolated,
	}
end

-- Without a pose, its fields become unknown.
function Pose.write(layout: Types.PoseLayout, sample: Types.Sample, pose: Types.Pose?)
	local values = sample.values
	if not pose then
		for index in layout.isPart do
			values[index] = nil
		end
		return
	end
	if layout.position then
		values[layout.position] = writeVector(layout, layout.fields[layout.position], pose.position)
	end
	if layout.turn then
		values[layout.turn] = writeTurn(layout, layout.fields[layout.turn], pose.rotation)
	end
	if layout.scale then
		values[layout.scale] = writeVector(layout, layout.fields[layout.scale], pose.scale)
	end
	if pose.isInterpolated and sample.origin == "held" then
		sample.origin = "interpolated"
	end
end

-- Returns the pose of a child that has the pose `child` within its `parent`.
function Pose.compose(parent: Types.Pose, child: Types.Pose): Types.Pose
	local position = rotated(scaled(child.position, parent.scale), parent.rotation)
	for axis, number in parent.position do
		position[axis] += number
	end
	return {
		position = position,
		rotation = Rotation.multiply(parent.rotation, child.rotation),
		scale = scaled(child.scale, parent.scale),
		isInterpolated = parent.isInterpolated or child.isInterpolated,
	}
end

return Pose
