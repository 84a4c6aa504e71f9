-- A look-up compares the text too, so the hash's low half does as well, and both the row and its index entry are shorter.
ALTER TABLE names ALTER hash TYPE integer USING hash::bit(32)::integer;
