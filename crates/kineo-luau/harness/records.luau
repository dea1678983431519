-- Takes files apart and puts them together, for tests that need records which no recorder writes.

local Container = require("../src/Core/Container")

local Records = { STRUCTURE = 0x0B, LATENESS = 0x0C, CHAPTERS = 0x0D, CHAPTER_CHANGES = 0x0E }

function Records.bodyOf(file, kind)
	local body = nil
	for _, record in (Container.read(file)) do
		body = if record.kind == kind then record.body else body
	end
	return body
end

-- Replaces all the records of a kind with one that has this body.
function Records.with(file, kind, body)
	local records = {}
	for _, record in (Container.read(file)) do
		if record.kind ~= kind and record.kind ~= 0 then
			table.insert(records, record)
		end
	end
	table.insert(records, { kind = kind, head = "\127", body = body })
	return Container.write(records)
end

-- An item of the structure, whose body is shorter than 128 bytes.
function Records.item(sort, body)
	return string.char(sort, #body) .. body
end

return Records
