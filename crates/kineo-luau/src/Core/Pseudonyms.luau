--!strict
-- Which labels are an account's, and the pseudonyms that it and its names get.

local Notes = require("./Notes")
local Types = require("./Types")
local Whole = require("./Whole")
local newFilter = require("./NameFilter")

-- Smaller numbers are more likely to be health or ammunition than an account.
local LEAST_NUMERIC_ACCOUNT = 10000
-- No counter reaches this, and a number holds it.
local NUMERIC_PSEUDONYMS = 9e15

type Mention = { account: string?, name: string? }
type OwnerOf = (id: Types.Whole, label: Types.Label) -> string?

local function allLabels(notes: Types.Notes): { Types.Labelled }
	local all = Notes.lastLabels(notes)
	for _, more in { Notes.earlierLabels(notes), notes.superseded } do
		table.move(more, 1, #more, #all + 1, all)
	end
	return all
end

-- A label without an account belongs to one if that account has the same name on the same id, if it was replaced by that
-- account's label before it ever showed, or if its name is the account of a participant.
local function findOwners(notes: Types.Notes): OwnerOf
	local owners: { [string]: string? } = {}
	local function own(id: Types.Whole, name: string, account: string?)
		owners[`{id} {name}`] = owners[`{id} {name}`] or account
	end
	for _, item in allLabels(notes) do
		own(item.id, item.label.name, item.label.account)
	end
	for id, list in notes.earlier do
		local successor: string? = if notes.labels[id] then notes.labels[id].account else nil
		for index = #list, 1, -1 do
			local start = if index > 1 then list[index - 1].ending else Notes.NEVER_SHOWN
			successor = list[index].label.account or (if list[index].ending == start then successor else nil)
			own(id, list[index].label.name, successor)
		end
	end
	local participants: { [string]: string } = {}
	for _, account in notes.participants do
		participants[account] = account
	end
	return function(id: Types.Whole, label: Types.Label): string?
		return label.account or owners[`{id} {label.name}`] or participants[label.name]
	end
end

-- In the order that gives out the numbers.
local function mentionsIn(notes: Types.Notes, ownerOf: OwnerOf): { Mention }
	local mentions: { Mention } = {}
	for index, item in allLabels(notes) do
		local name = if item.label.name ~= "" then item.label.name else nil
		mentions[index] = { account = ownerOf(item.id, item.label), name = name }
	end
	for _, account in notes.participants do
		mentions[#mentions + 1] = { account = account }
	end
	return mentions
end

-- Counts up, past any number whose pseudonym someone has, as after an earlier erasure.
local function newCounter(mentions: { Mention }): () -> number
	local taken: { [string]: boolean }, last = {}, 0
	for _, mention in mentions do
		taken[mention.account or ""] = true
		taken[mention.name or ""] = true
	end
	return function(): number
		repeat
			last += 1
		until not taken[`account-{last}`] and not taken[`Player {last}`]
		return last
	end
end

local Pseudonyms = {}

function Pseudonyms.namesOf(notes: Types.Notes, account: string): { string }
	local names: { string } = {}
	for _, mention in mentionsIn(notes, findOwners(notes)) do
		if mention.account == account and mention.name then
			Notes.addOnce(names, mention.name)
		end
	end
	return names
end

-- `otherNames` are those that the account has had elsewhere.
function Pseudonyms.of(notes: Types.Notes, account: string, otherNames: { string }): Types.Pseudonyms
	local ownerOf = findOwners(notes)
	local mentions = mentionsIn(notes, ownerOf)
	mentions[#mentions + 1] = { account = account }
	for _, name in otherNames do
		mentions[#mentions + 1] = { account = account, name = if name ~= "" then name else nil }
	end

	local filter: Types.NameFilter, nextNumber = newFilter(), newCounter(mentions)
	local nameNumbers: { [string]: number }, accountNumber: number? = {}, nil
	for _, mention in mentions do
		local name = mention.name
		if mention.account ~= account then
			filter.keep(mention.account or "")
			filter.keep(name or "")
			continue
		elseif name then
			nameNumbers[name] = nameNumbers[name] or nextNumber()
		end
		accountNumber = accountNumber or (if name then nameNumbers[name] else nextNumber())
		filter.hide(account, `account-{accountNumber}`)
		if name then
			filter.hide(name, `Player {nameNumbers[name]}`)
		end
	end

	local numeric: Types.Whole? = Whole.normal(account, false)
	local isNumeric = numeric ~= nil and not Whole.less(numeric, LEAST_NUMERIC_ACCOUNT)
	return {
		filter = filter,
		account = `account-{accountNumber}`,
		hasName = next(nameNumbers) ~= nil,
		number = function(number: Types.Whole): Types.Whole
			return if isNumeric and number == numeric then NUMERIC_PSEUDONYMS + (accountNumber or 0) else number
		end,
		label = function(id: Types.Whole, label: Types.Label): Types.Label
			if ownerOf(id, label) ~= account then
				return label
			end
			local name = if label.name ~= "" then `Player {nameNumbers[label.name]}` else ""
			return { name = name, account = if label.account then `account-{accountNumber}` else nil }
		end,
	}
end

return Pseudonyms
