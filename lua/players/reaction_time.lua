-- The seconds that the average player takes from seeing something to pressing a button. `spar playtest` calls an attack
-- unfair if it gives less warning than this.
return 0.28
