--!strict
-- Joins the flat fields of a track or kind of event into the game's own. It fails if they do not fit.

local Tree = require("./Tree")
local Types = require("./Types")

-- The flat fields that store each kind that is not stored as itself.
local STORED_AS: { [string]: { string }? } =
	{ vec4 = { "vec3", "float" }, colour = { "vec3", "float" }, entity = { "int" }, any = { "text" } }

local function pathOf(stem: string, splits: { number }): { string }
	local path: { string } = {}
	local start = 1
	for _, split in splits do
		local dot = split + 1
		assert(dot >= start and string.sub(stem, dot, dot) == ".", "a path is not divided at its dots")
		table.insert(path, string.sub(stem, start, dot - 1))
		start = dot + 1
	end
	table.insert(path, string.sub(stem, start))
	return path
end

-- The name of an element's list.
local function stemOf(name: string): string
	return string.match(name, "^(.*)_") or name
end

-- Returns the field that starts at the flat field `first`, and the number of the flat field after it.
local function join(flat: { Types.Field }, first: number, group: Types.Group): (Types.Field, number)
	local kinds = STORED_AS[group.kind] or { group.kind }
	local field = table.clone((assert(flat[first], "a flat field is missing")))
	field.components = 0
	for offset, kind in kinds do
		local part: Types.Field? = flat[first + offset - 1]
		assert(part and part.kind == kind and part.grid == field.grid, "a flat field does not suit its group")
		field.components += part.components
	end
	field.kind = group.kind
	field.role = group.role or field.role
	field.rig = group.rig
	field.count = group.count
	field.stored = first
	return field, first + #kinds
end

-- Appends a group's field, or one for each of its elements. Returns the number of the flat field after them.
local function appendGroup(fields: { Types.Field }, flat: { Types.Field }, first: number, group: Types.Group): number
	local stem = if group.count then stemOf(flat[first].name) else flat[first].name
	local path = pathOf(stem, group.splits)
	local after = first
	for element = 1, group.count or 1 do
		local field: Types.Field
		field, after = join(flat, after, group)
		if group.count then
			assert(stemOf(field.name) == stem, "the elements of a list have different names")
			field.element = element
		end
		field.path = if group.isWhole then {} else path
		table.insert(fields, field)
	end
	assert(not group.isWhole or (first == 1 and after > #flat), "a whole field is not alone")
	return after
end

-- `groups` are by the number of their first flat field.
return function(flat: { Types.Field }, groups: { [number]: Types.Group? }): { Types.Field }
	local fields: { Types.Field } = {}
	local uncovered = 1
	for index, original in flat do
		local group = groups[index]
		if index < uncovered then
			assert(not group, "two groups overlap")
		elseif group then
			uncovered = appendGroup(fields, flat, index, group)
		else
			local field = table.clone(original)
			field.stored = index
			table.insert(fields, field)
		end
	end
	Tree.setKeys(fields)
	return fields
end
