package query

// MaxSurveyed is how many values of a property or trait a survey tells apart.
const MaxSurveyed = 100_000

// Survey describes the values that a property or trait has had, over all time.
type Survey struct {
	// Type is number, boolean or text where all values are that, else mixed.
	Type string `json:"type,omitempty" doc:"Of a property or trait: number, boolean, text or mixed."`
	// Cardinality is exact, unless AtLeast is set.
	Cardinality int      `json:"cardinality,omitempty" doc:"Of a property or trait: how many different values it has had."`
	AtLeast     bool     `json:"cardinality_at_least,omitempty" doc:"Set where counting stopped, at 100,000."`
	Examples    []string `json:"examples,omitempty" doc:"Some recent values."`
	// Fractional is set where a number is not written as a whole one.
	Fractional bool `json:"-"`
}
