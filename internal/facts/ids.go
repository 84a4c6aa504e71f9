package facts

import "hash/maphash"

// idCodes numbers event ids from 1. Nearly all differ and none is read again, so it keeps 128 bits of hash
// in place of each text, which spares the collector millions of pointers. No sender can know the seeds.
type idCodes struct {
	seeds [2]maphash.Seed
	codes map[[2]uint64]uint32
}

func newIDCodes(n int) idCodes {
	return idCodes{[2]maphash.Seed{maphash.MakeSeed(), maphash.MakeSeed()}, make(map[[2]uint64]uint32, n)}
}

// code gives 0 for no id.
func (c *idCodes) code(id string) uint32 {
	if id == "" {
		return 0
	}
	hash := [2]uint64{maphash.String(c.seeds[0], id), maphash.String(c.seeds[1], id)}
	code, known := c.codes[hash]
	if !known {
		code = uint32(len(c.codes) + 1)
		c.codes[hash] = code
	}
	return code
}
