-- As a third party's library would.
return function()
  return { _G.some_engine, _G.os and _G.os.time(), _G.load and _G.load "" }
end
