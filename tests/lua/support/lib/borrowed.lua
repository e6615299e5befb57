-- As a third party's library would.
return function()
  return { _G.some_engine, _G.os, _G.load }
end
