package category_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/turnout-analytics/turnout/internal/category"
)

func TestAnyEditsLeaveASoundTree(t *testing.T) {
	for seed := range uint64(40) {
		random, tree, caught := rand.New(rand.NewPCG(seed, 0)), category.NewTree(nil), map[string]category.ID{}
		name := func() string { return fmt.Sprint("n", random.IntN(40)) }
		id := func() category.ID { return category.ID(random.IntN(len(tree.All()) + 1)) }
		for step := range 300 {
			before, c := spell(tree), tree.Get(id())
			var err error
			switch choice := random.IntN(12); {
			case c == nil || choice < 2:
				_, err = tree.Create(name(), id())
			case choice == 2:
				err = tree.Rename(c, name())
			case choice == 3:
				err = tree.Merge(c, id(), int64(step))
			case choice == 4:
				err = tree.Unmerge(c)
			case choice == 5:
				err = tree.Archive(c, random.IntN(4) == 0)
			case choice == 6:
				place := random.IntN(5) + 1
				if err = tree.Reorder(c, place); err == nil && tree.Place(c) != min(place, len(tree.Children(c.Parent))) {
					t.Fatalf("seed %d: asked for place %d, got %d", seed, place, tree.Place(c))
				}
			default:
				err = tree.Nest(c, id())
			}
			if err != nil && spell(tree) != before {
				t.Fatalf("seed %d: %v, yet the tree changed", seed, err)
			}
			checkSound(t, tree, caught)
		}
	}
}

func spell(tree *category.Tree) (text string) {
	for _, c := range tree.All() {
		text += fmt.Sprintln(*c)
	}
	return text
}

// checkSound also notes the names in use, each of which must stay with its category for good.
func checkSound(t *testing.T, tree *category.Tree, caught map[string]category.ID) {
	t.Helper()
	if len(tree.Below(0))+len(tree.Merged()) != len(tree.All()) {
		t.Fatalf("a category cannot be reached from the top:\n%s", spell(tree))
	}
	for _, c := range tree.Below(0) {
		if parent := tree.Get(c.Parent); len(tree.Path(c)) > category.MaxDepth || parent != nil && parent.Archived && !c.Archived {
			t.Fatalf("%s is too deep, or open inside an archived one:\n%s", c.Name, spell(tree))
		}
		if _, known := caught[c.Name]; !known {
			caught[c.Name] = c.ID
		}
	}
	for name, id := range caught {
		if tree.Named(name) != tree.Get(id) {
			t.Fatalf("%s has left category %d:\n%s", name, id, spell(tree))
		}
	}
}
