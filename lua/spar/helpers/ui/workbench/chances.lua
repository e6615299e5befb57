-- A chance in words.

---@param share number from 0 to 1
---@return string
return function(share)
  -- Rounded to 0%, a small chance would look like none.
  return share > 0 and share < 0.005 and "<1%" or ("%.0f%%"):format(100 * share)
end
