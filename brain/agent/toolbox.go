package agent

import (
	"slices"

	"jarvis/act"
	"jarvis/internal/ability"
	_ "jarvis/internal/ability/builtin" // the example requests and the lessons are theirs
)

// toolbox is the tools that the model may call.
type toolbox []act.Tool

// named gives a tool with no traits for a name that it lacks.
func (b toolbox) named(name string) act.Tool {
	if i := slices.IndexFunc(b, func(tool act.Tool) bool { return tool.Name == name }); i >= 0 {
		return b[i]
	}
	return act.Tool{}
}

func (b toolbox) traits(c call) act.Traits { return b.named(c.Tool).Traits }

func (b toolbox) reads(c call) bool { return b.named(c.Tool).Reads(c.Params) }

// isDescribed reports whether an ability has told the agent of a tool. Of any other, such as an MCP server's, only its
// description is known.
func isDescribed(tool string) bool { return len(ability.Requests(tool)) > 0 }

func (b toolbox) isForFiles(name string) bool {
	tool := b.named(name)
	return tool.Traits.Leads || tool.Parameters.Properties["path"] != nil || tool.Parameters.Properties["to"] != nil
}
