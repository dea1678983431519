--!strict
--!native
-- How a row's fields nest in the game's value: structs as tables, and lists and tuples as arrays.

local Types = require("./Types")
local Values = require("./Values")

-- An unknown field's code is this times the steps of its path that existed, plus a reason.
local CODES_PER_STEP = 4

type Key = string | number
-- A node without members is a field, or a list.
type Node = { members: { [string]: Node }?, count: number, isTuple: boolean? }

local function addPath(root: Node, path: { string })
	local node = root
	for depth, step in path do
		local members = assert(node.members, "a path leads into another field")
		local isLast = depth == #path
		local member: Node? = members[step]
		assert(not (member and isLast), "two fields have the same path")
		if not member then
			members[step] = { members = if isLast then nil else {}, count = 0 }
			node.count += 1
		end
		node = members[step]
	end
end

-- A tuple's members are named 0, 1, 2 and so on.
local function isTuple(node: Node, members: { [string]: Node }): boolean
	for position = 0, node.count - 1 do
		if not members[tostring(position)] then
			return false
		end
	end
	return true
end

local function keysOf(root: Node, path: { string }): { Key }
	local keys: { Key } = {}
	local node = root
	for depth, step in path do
		local members = node.members :: { [string]: Node }
		if node.isTuple == nil then
			node.isTuple = depth > 1 and isTuple(node, members)
		end
		keys[depth] = if node.isTuple then (tonumber(step) :: number) + 1 else step
		node = members[step]
	end
	return keys
end

local Tree = {}

-- Gives each field the keys that lead to it in a value. It fails if two fields would take the same place.
function Tree.setKeys(fields: { Types.Field })
	local root: Node = { members = {}, count = 0 }
	for _, field in fields do
		if (field.element or 1) == 1 then
			addPath(root, field.path or { field.name })
		end
	end
	for _, field in fields do
		local keys = keysOf(root, field.path or { field.name })
		if field.element then
			table.insert(keys, field.element)
		end
		field.keys = keys
	end
end

-- Returns the table that the first `depth` keys lead to, and makes it if it is not there.
local function descend(root: any, keys: { Key }, depth: number): any
	local parent = root
	for step = 1, depth do
		local child = parent[keys[step]]
		if not child then
			child = {}
			parent[keys[step]] = child
		end
		parent = child
	end
	return parent
end

-- Returns the game's value. `values` are those of one row of `frame`, by the index of their field.
function Tree.nest(layout: Types.Layout, values: Types.Row, frame: Types.Frame, row: number): any
	local root: { [any]: any } = {}
	for index, field in layout.fields do
		local keys = field.keys
		local value = values[index]
		if not keys then
			root[field.name] = value
		elseif #keys == 0 then
			return value
		elseif value ~= nil then
			descend(root, keys, #keys - 1)[keys[#keys]] = value
		else
			-- This tells an empty list or struct from a missing one.
			local present: number = Values.absence(layout, frame, row, index) // CODES_PER_STEP
			descend(root, keys, math.min(present, #keys - 1))
		end
	end
	return root
end

-- Returns one field's part of the game's value.
function Tree.get(field: Types.Field, value: any): any
	local part = value
	for _, key in field.keys or { field.name } :: { Key } do
		if part == nil then
			break
		end
		part = part[key]
	end
	return part
end

return Tree
