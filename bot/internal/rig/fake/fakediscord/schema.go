package fakediscord

import (
	"bytes"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// schemas are those of the request bodies, by route.
type schemas map[string]*jsonschema.Schema

var loadSchemas = sync.OnceValues(func() (schemas, error) {
	dir := os.Getenv("ECO_SPECS")
	if dir == "" {
		return nil, nil
	}
	all, compiler := schemas{}, jsonschema.NewCompiler()
	for _, route := range []string{routeCommands, routeCallback, routeFollowUp, routeHookEdit, routePost, routeEdit} {
		method, path, _ := strings.Cut(route, " ")
		schema, err := compiler.Compile(fmt.Sprintf("%s#/paths/%s/%s/requestBody/content/application~1json/schema",
			filepath.Join(dir, "discord", "openapi.json"), url.PathEscape(strings.ReplaceAll(path, "/", "~1")), strings.ToLower(method)))
		if err != nil {
			return nil, fmt.Errorf("ECO_SPECS: %w", err)
		}
		all[route] = schema
	}
	return all, nil
})

func (s schemas) check(route string, body []byte) *refusal {
	schema := s[route]
	if schema == nil {
		return nil
	}
	value, err := jsonschema.UnmarshalJSON(bytes.NewReader(body))
	if err == nil {
		err = schema.Validate(value)
	}
	if err != nil {
		return invalid("the body breaks the OpenAPI schema: %v", err)
	}
	return nil
}
