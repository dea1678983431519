--!strict
-- Which of a track's fields is its position, its rotation, its parent, and so on.

local Types = require("./Types")

local ROLES_OF_KIND: { [string]: { string }? } = {
	float = { "yaw", "pitch", "scale", "health" },
	vec2 = { "position", "scale", "other" },
	vec3 = { "position", "scale", "other" },
	angle = { "rotation", "yaw", "pitch" },
	rotation = { "rotation" },
	int = { "health", "team" },
	bool = { "team" },
	text = { "team" },
	entity = { "parent" },
}

local GOES_WITH_POSITION = { rotation = true, yaw = true, pitch = true, scale = true } :: { [string]: boolean? }

-- The names by which games know a role, in order of preference. Any other role has only its own.
local NAMES: { [string]: { string }? } = {
	position = { "position", "pos", "translation", "location" },
	rotation = { "rotation", "rot", "quaternion", "quat", "orientation" },
	yaw = { "yaw", "heading" },
	health = { "health", "hp" },
	team = { "team", "faction" },
}

-- A vector whose name ends in one of these is no position.
local NO_PLACES = { "velocity", "vel", "acceleration", "accel", "scale", "size", "direction", "dir", "force" }

local Roles = {}

function Roles.suits(kind: string, role: string): boolean
	local roles = ROLES_OF_KIND[kind]
	return roles ~= nil and table.find(roles, role) ~= nil
end

local function canPlay(field: Types.Field, role: string): boolean
	return not field.element and Roles.suits(field.kind, role)
end

local function stepsOf(field: Types.Field): { string }
	local path: { string } = field.path or {}
	return if #path > 0 then path else { field.name }
end

-- A field's path without its last step.
local function holderOf(field: Types.Field): string
	local path = stepsOf(field)
	return table.concat(path, ".", 1, #path - 1)
end

local function isNoPlace(field: Types.Field): boolean
	local path = stepsOf(field)
	local name = string.lower(path[#path])
	for _, ending in NO_PLACES do
		if string.sub(name, -#ending) == ending then
			return true
		end
	end
	return false
end

local function firstThatCanPlay(track: Types.Track, role: string, isWanted: (Types.Field) -> boolean): number?
	for index, field in track.fields do
		if canPlay(field, role) and isWanted(field) then
			return index
		end
	end
	return nil
end

-- The index of the field that declares a role, or else of one that is named after it. A parent must be declared.
function Roles.named(track: Types.Track, role: string): number?
	local declared = firstThatCanPlay(track, role, function(field: Types.Field): boolean
		return field.role == role
	end)
	if declared or role == "parent" or track.global then
		return declared
	end

	-- The rotation of a turret, say, is not that of the entity.
	local position = if GOES_WITH_POSITION[role] then Roles.named(track, "position") else nil
	local names: { string } = NAMES[role] or { role }
	for _, name in names do
		local found: number? = nil
		local fewestSteps = math.huge
		for index, field in track.fields do
			local path = stepsOf(field)
			local isNamed = field.role == nil and string.lower(path[#path]) == name
			local isOwn = #path == 1 or position == nil or holderOf(field) == holderOf(track.fields[position])
			if isNamed and isOwn and canPlay(field, role) and #path < fewestSteps then
				found, fewestSteps = index, #path
			end
		end
		if found then
			return found
		end
	end
	return nil
end

-- Where no field is named as the position, the first vector that has no other role stands in.
function Roles.position(track: Types.Track): number?
	local named = Roles.named(track, "position")
	if named or track.global then
		return named
	end
	return firstThatCanPlay(track, "position", function(field: Types.Field): boolean
		return field.role ~= "scale" and field.role ~= "other" and not isNoPlace(field)
	end)
end

return Roles
