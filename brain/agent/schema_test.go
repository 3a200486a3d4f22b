package agent

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"jarvis/act"
)

// LM Studio and OpenAI answer 400 to an object without properties.
func TestAToolWithoutParametersStillHasProperties(t *testing.T) {
	t.Parallel()
	for _, f := range functions(builtIn(), offer{all: true}) {
		var params struct{ Properties map[string]json.RawMessage }
		if json.Unmarshal(f.Parameters, &params) != nil || params.Properties == nil {
			t.Errorf("%s has %s", f.Name, f.Parameters)
		}
	}
}

// awkward is a schema as pydantic writes one for an MCP server.
const awkward = `{"type": "object", "required": ["node"], "properties": {
	"node": {"$ref": "#/$defs/Node"}, "id": {"type": "string", "pattern": "\\d+(?=x)", "maxLength": 100000}, "anything": {}},
	"$defs": {"Node": {"type": "object", "properties": {"label": {"type": "string"}, "next": {"$ref": "#/$defs/Node"}}}}}`

func TestASchemaLosesWhatAGrammarCannotTake(t *testing.T) {
	t.Parallel()
	tool := act.Tool{Name: "graph_add", Parameters: &jsonschema.Schema{}}
	if err := json.Unmarshal([]byte(awkward), tool.Parameters); err != nil {
		t.Fatal(err)
	}
	tools := []act.Tool{tool}
	all := offer{all: true}
	for _, sent := range []json.RawMessage{schema(tools, false), briefSchema(tools, all), functions(tools, all)[0].Parameters} {
		holds := func(text string) bool { return strings.Contains(string(sent), text) }
		if holds("$ref") || holds("pattern") || holds("100000") || holds(`"anything":true`) || !holds(`"label"`) {
			t.Errorf("sent %s", sent)
		}
	}
}
