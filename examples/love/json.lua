-- Just enough JSON for bundle.json. A real game would use a library.
local ESCAPES = { b = "\b", f = "\f", n = "\n", r = "\r", t = "\t" }
local WORDS = { ["true"] = true, ["false"] = false }

return function(text)
  local at = 1

  local function take(pattern)
    local found, after = text:match("^%s*(" .. pattern .. ")()", at)
    at = after or at
    return found
  end

  local function quoted()
    local parts = {}
    while true do
      local plain, stop, after = text:match('^([^"\\]*)(.)()', at)
      parts[#parts + 1], at = plain, after
      if stop == '"' then return table.concat(parts) end
      local code = text:match("^u(00%x%x)", at)
      local letter = text:sub(at, at)
      parts[#parts + 1] = code and string.char(tonumber(code, 16)) or ESCAPES[letter] or letter
      at = at + (code and 5 or 1)
    end
  end

  local function value()
    local opening = take('[%[{"]')
    if opening == '"' then return quoted() end
    if not opening then
      local word = assert(take("[%w.+-]+"), "not JSON")
      return tonumber(word) or WORDS[word]
    end
    local items = {}
    while not take("[%]}]") do
      local key = opening == "{" and value() or #items + 1
      take(":")
      items[key] = value()
      take(",")
    end
    return items
  end

  return value()
end
