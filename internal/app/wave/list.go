package wave

import (
	"fmt"
	"strings"

	"github.com/gatepost-action/gatepost/internal/format/plan"
	"github.com/gatepost-action/gatepost/internal/render"
	"github.com/gatepost-action/gatepost/internal/report"
)

// A List is the waves of a plan. Its JSON form is a public contract.
type List struct {
	Version int    `json:"version"`
	Plan    string `json:"plan"`
	Small   bool   `json:"small"`
	Waves   []Wave `json:"waves"`
}

// A Wave is tasks that can be done side by side.
type Wave struct {
	Number int          `json:"number"`
	Tasks  []*plan.Task `json:"tasks"`
}

func NewList(p *plan.Plan) *List {
	l := &List{Version: report.Version, Plan: p.Path, Small: p.Small()}
	for i, tasks := range p.Waves {
		l.Waves = append(l.Waves, Wave{i + 1, tasks})
	}
	return l
}

// Text returns the list for a terminal.
func (l *List) Text() string {
	var out strings.Builder
	for _, w := range l.Waves {
		fmt.Fprintf(&out, "Wave %d\n", w.Number)
		for _, t := range w.Tasks {
			fmt.Fprintf(&out, "  %s\n", strings.TrimSuffix(t.Name()+": "+t.Title, ": "))
			for _, f := range t.Files {
				fmt.Fprintf(&out, "    %s %s\n", f.Action, strings.TrimPrefix(f.OldPath+" -> "+f.Path, " -> "))
			}
		}
	}
	if l.Small {
		out.WriteString("A plan of up to three tasks is one wave, with no evaluation before it.\n")
	}
	return render.VisibleLines(out.String())
}
