--!strict
-- What an entry says of its replay: the score, the date and the participants, as docs/store-layout.md specifies them.

local Notes = require("../Core/Notes")
local Types = require("../Core/Types")

-- The year 9000, in milliseconds.
local LATEST = 221845392000000
local DAYS_IN_MONTH = { 31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31 }
local DAYS_BEFORE_1970 = 719162
local MOST_OFFSET_HOURS = 25
local MOST_FRACTION_DIGITS = 9

local Facts = {}

-- A decimal number. `tonumber` alone would take hexadecimal and spaces too.
function Facts.score(text: string?): number?
	local digits = string.gsub(text or "", "[eE][-+]?%d+$", "")
	local isDecimal = string.match(digits, "^[-+]?%d+%.?%d*$") or string.match(digits, "^[-+]?%.%d+$")
	local score = if isDecimal then tonumber(text) else nil
	return if score and math.abs(score) < math.huge then score else nil
end

local function daysSince1970(year: number, month: number, day: number): number?
	local isLeap = year % 4 == 0 and (year % 100 ~= 0 or year % 400 == 0)
	local function length(index: number): number
		return DAYS_IN_MONTH[index] + (if isLeap and index == 2 then 1 else 0)
	end
	if month < 1 or month > #DAYS_IN_MONTH or day < 1 or day > length(month) then
		return nil
	end
	local past = year - 1
	local days = 365 * past + past // 4 - past // 100 + past // 400 + day - 1
	for earlier = 1, month - 1 do
		days += length(earlier)
	end
	return days - DAYS_BEFORE_1970
end

-- HH, HH:MM or HH:MM:SS, with all of its colons or none, in seconds. Also gives whether it has seconds.
local function readClock(text: string, mostHours: number): (number?, boolean)
	for count, pattern in { "^(%d%d)$", "^(%d%d):?(%d%d)$", "^(%d%d):(%d%d):(%d%d)$", "^(%d%d)(%d%d)(%d%d)$" } do
		local parts: { string? } = { string.match(text, pattern) }
		local hours, minutes, seconds =
			tonumber(parts[1] or ""), tonumber(parts[2] or "") or 0, tonumber(parts[3] or "") or 0
		if hours and hours <= mostHours and minutes < 60 and seconds <= 60 then
			-- A leap second counts as the one before it.
			return 3600 * hours + 60 * minutes + math.min(seconds, 59), count > 2
		end
	end
	return nil, false
end

local function offsetSeconds(text: string): number?
	local sign, clock = string.match(text, "^([-+])(.+)$")
	local seconds = if clock then (readClock(clock, MOST_OFFSET_HOURS)) else nil
	if seconds then
		return if sign == "-" then -seconds else seconds
	end
	return if text == "" or string.upper(text) == "Z" then 0 else nil
end

-- What follows the day, as milliseconds from its start in UTC.
local function readTime(text: string): number?
	if text == "" then
		return 0
	end
	local clock, rest = string.match(text, "^[Tt ]([%d:]+)(.*)$")
	local fraction = string.match(rest or "", "^[.,](%d+)") or ""
	local seconds, hasSeconds = readClock(clock or "", 23)
	local offset = offsetSeconds(string.sub(rest or "", if fraction == "" then 1 else #fraction + 2))
	if not seconds or not offset or #fraction > (if hasSeconds then MOST_FRACTION_DIGITS else 0) then
		return nil
	end
	return 1000 * (seconds - offset) + (tonumber(string.sub(fraction .. "000", 1, 3)) or 0)
end

-- An ISO 8601 day or time, in milliseconds since 1970. Without an offset it is UTC.
function Facts.date(text: string?): number?
	local trimmed = string.match(text or "", "^%s*(.*%S)") or ""
	local bare = string.gsub(trimmed, "%[[%w/_+-]+%]$", "")
	local year, _, month, day, rest = string.match(bare, "^(%d%d%d%d)(%-?)(%d%d)%2(%d%d)(.*)$")
	local days = daysSince1970(tonumber(year or "") or 0, tonumber(month or "") or 0, tonumber(day or "") or 0)
	local time = readTime(rest or "")
	return if days and time then math.clamp(86400e3 * days + time, 0, LATEST) else nil
end

-- The accounts in the metadata and in the labels, in order, each with the last of its names.
function Facts.participants(notes: Types.Notes): { Types.Participant }
	local names: { [string]: string } = {}
	for _, account in notes.participants do
		names[account] = ""
	end
	for _, list in { Notes.earlierLabels(notes), Notes.lastLabels(notes) } do
		for _, item in list do
			names[item.label.account or ""] = item.label.name
		end
	end
	local participants: { Types.Participant } = {}
	for _, account: string in Notes.sortedKeys(names, nil) do
		if #account > 0 then
			participants[#participants + 1] =
				{ account = account, name = if names[account] ~= "" then names[account] else nil }
		end
	end
	return participants
end

return Facts
