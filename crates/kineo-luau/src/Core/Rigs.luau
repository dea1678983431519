--!strict
-- The skeleton that a list of rotations poses, as the structure record stores it.

local Schema = require("./Schema")
local Types = require("./Types")

local AXES = 3

local function checkRooted(bones: { Types.Bone })
	local isRooted: { [number]: boolean } = {}
	for start in bones do
		local chain: { number } = {}
		local bone: number? = start
		while bone and not isRooted[bone] do
			assert(bones[bone] and #chain < #bones, "a bone's parents do not lead to a root")
			table.insert(chain, bone)
			bone = bones[bone].parent
		end
		for _, member in chain do
			isRooted[member] = true
		end
	end
end

local Rigs = {}

-- It fails if the rig is malformed.
function Rigs.read(input: Types.Reader): Types.Rig
	local rig: Types.Rig = { name = input.text(), bones = {} }
	for index = 1, input.count(Schema.MOST_LISTED) do
		local parent = input.count()
		local offset: { number } = {}
		for axis = 1, AXES do
			offset[axis] = input.f32()
			assert(math.abs(offset[axis]) < math.huge, "a bone's offset is not finite")
		end
		rig.bones[index] = { parent = if parent > 0 then parent else nil, offset = offset, name = input.text() }
	end
	checkRooted(rig.bones)
	return rig
end

function Rigs.write(out: Types.Writer, rig: Types.Rig)
	out.run(rig.name)
	out.varint(#rig.bones)
	for _, bone in rig.bones do
		out.varint(bone.parent or 0)
		for _, number in bone.offset do
			out.f32(number)
		end
		out.run(bone.name)
	end
end

return Rigs
