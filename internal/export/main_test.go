package export_test

import (
	"testing"

	"github.com/turnout-analytics/turnout/internal/testdb"
)

func TestMain(m *testing.M) { testdb.Main(m) }
