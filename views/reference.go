package views

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

const projectPrefix = "/api/v1/projects/{slug}/"

// operationsOf lists a description's operations by path, a project's first.
func operationsOf(doc *huma.OpenAPI) (operations []*huma.Operation) {
	paths := slices.SortedFunc(maps.Keys(doc.Paths), func(a, b string) int {
		return strings.Compare(strings.Replace(a, projectPrefix, " ", 1), strings.Replace(b, projectPrefix, " ", 1))
	})
	for _, name := range paths {
		item := doc.Paths[name]
		operations = append(operations, item.Get, item.Post, item.Put, item.Patch, item.Delete)
	}
	return slices.DeleteFunc(operations, func(op *huma.Operation) bool { return op == nil })
}

// apiField is a parameter, or a property of an object.
type apiField struct {
	name, description string
	required          bool
	schema            *huma.Schema
}

// parametersOf leaves out the slug, which nearly all have.
func parametersOf(op *huma.Operation) (fields []apiField) {
	for _, p := range op.Parameters {
		if p.Name != "slug" {
			fields = append(fields, apiField{p.Name, p.Description, p.Required, p.Schema})
		}
	}
	return fields
}

// propertiesOf lists the required ones first.
func propertiesOf(schema *huma.Schema) []apiField {
	var required, optional []apiField
	for _, name := range sortedKeys(schema.Properties) {
		property := schema.Properties[name]
		field := apiField{name, cmp.Or(property.Description, cmp.Or(property.Items, property).Description), slices.Contains(schema.Required, name), property}
		if field.required {
			required = append(required, field)
		} else {
			optional = append(optional, field)
		}
	}
	return append(required, optional...)
}

// followed gives the schema that one refers to, or else itself.
func followed(doc *huma.OpenAPI, schema *huma.Schema) *huma.Schema {
	return cmp.Or(doc.Components.Schemas.SchemaFromRef(schema.Ref), schema)
}

// referredTo names the schemas that need an entry of their own, as no operation shows them in place.
func referredTo(doc *huma.OpenAPI) []string {
	names := map[string]bool{}
	var visit func(schema *huma.Schema)
	visit = func(schema *huma.Schema) {
		for _, inner := range slices.Concat(slices.Collect(maps.Values(schema.Properties)), schema.OneOf, []*huma.Schema{schema.Items}) {
			if inner == nil || names[path.Base(inner.Ref)] {
				continue
			}
			if inner.Ref != "" {
				names[path.Base(inner.Ref)] = true
			}
			visit(followed(doc, inner))
		}
	}
	for _, op := range operationsOf(doc) {
		if op.RequestBody != nil {
			for _, media := range op.RequestBody.Content {
				visit(followed(doc, cmp.Or(media.Schema, &huma.Schema{})))
			}
		}
		for status, response := range op.Responses {
			for _, media := range response.Content {
				if schema := cmp.Or(media.Schema, &huma.Schema{}); status == "default" {
					visit(&huma.Schema{Items: schema})
				} else {
					visit(followed(doc, schema))
				}
			}
		}
	}
	return sortedKeys(names)
}

func sortedKeys[V any](m map[string]V) []string { return slices.Sorted(maps.Keys(m)) }

func spelled(values []any) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = fmt.Sprint(value)
	}
	return strings.Join(texts, ", ")
}
