package convert

import (
	"cmp"
	"context"
	"encoding/xml"
	"math"
	"strconv"
	"strings"
	"time"

	"jarvis/act"
	"jarvis/act/internal/copies"
	"jarvis/internal/ability"
	"jarvis/internal/base/lang"
)

type params struct {
	Amount float64 `json:"amount" min:"-1e15" max:"1e15"`
	From   string  `json:"from" max:"50"`
	To     string  `json:"to" max:"50"`
	Of     string  `json:"of,omitempty" max:"50"` // the ingredient, between a weight and a volume
}

func tool(kit *ability.Kit) act.Tool {
	return act.New(act.Spec[params]{
		Name: "convert", Description: "convert units or currencies",
		Traits: act.Traits{Reads: true, Answers: true, Named: []string{"from", "to"}, Subtle: []string{"of"}},
		Run: func(ctx context.Context, p params) (act.Result, error) {
			bank := copies.Source{Dir: kit.Home.Copies(), Address: cmp.Or(kit.Settings().Web.RatesURL, bankURL), Fresh: 6 * time.Hour, Megabytes: 1}
			reply, err := p.convert(ctx, bank)
			return act.Result{Reply: reply}, err
		},
	})
}

func (p params) convert(ctx context.Context, bank copies.Source) (lang.Phrase, error) {
	for _, name := range []string{p.From, p.To} {
		if byName()[plain(name)] == nil {
			return nil, replies.Say("unknown").Text("unit", name).Err()
		}
	}
	from, to, isAlike := pair(byName()[plain(p.From)], byName()[plain(p.To)])
	amount, density := (p.Amount-from.Zero)*from.Size, phrasing.Densities[plain(p.Of)]
	switch {
	case isAlike && from.Kind == money:
		return p.exchange(ctx, bank, from, to)
	case isAlike:
		return p.told(replies.Say("is"), from, to, written(amount/to.Size+to.Zero)), nil
	case !needDensity(from, to):
		return nil, replies.Say("unlike").Text("from", from.called(2)).Text("to", to.called(2)).Err()
	case p.Of == "":
		return nil, act.Lacking(replies.Ask("of_what"), "of")
	case density == 0:
		return nil, replies.Say("no_density").Text("of", p.Of).Err()
	case from.Kind == mass:
		density = 1 / density
	}
	return p.told(replies.Say("is_about").Text("of", p.Of), from, to, rounded(amount*density/to.Size, 2)), nil
}

func (p params) told(m *lang.Message, from, to unit, result string) *lang.Message {
	n, _ := strconv.ParseFloat(result, 64) // it was written here
	return m.Text("amount", strconv.FormatFloat(p.Amount, 'f', -1, 64)).Text("from", from.called(p.Amount)).
		Text("result", result).Text("to", to.called(n))
}

// written keeps two decimals, or three digits of a small amount.
func written(n float64) string {
	if math.Abs(n) < 1 {
		return rounded(math.Round(n*1e12)/1e12, 3)
	}
	return strconv.FormatFloat(math.Round(n*100)/100, 'f', -1, 64)
}

func rounded(n float64, digits int) string {
	n, _ = strconv.ParseFloat(strconv.FormatFloat(n, 'g', digits, 64), 64) // it was written here
	return strconv.FormatFloat(n+0, 'f', -1, 64)
}

const bankURL = "https://www.ecb.europa.eu/stats/eurofxref/eurofxref-daily.xml"

// rates are what a euro buys, on a day.
type rates struct {
	day  time.Time
	each map[string]float64
}

func readRates(data []byte) (r rates, err error) {
	var file struct {
		Days []struct {
			Time  string `xml:"time,attr"`
			Rates []struct {
				Currency string  `xml:"currency,attr"`
				Rate     float64 `xml:"rate,attr"`
			} `xml:"Cube"`
		} `xml:"Cube>Cube"`
	}
	if xml.Unmarshal(data, &file) != nil || len(file.Days) == 0 {
		return r, replies.Say("no_rates").Err()
	}
	r.each = map[string]float64{"EUR": 1}
	for _, rate := range file.Days[0].Rates {
		r.each[strings.ToUpper(rate.Currency)] = rate.Rate
	}
	r.day, err = time.Parse(time.DateOnly, file.Days[0].Time)
	return r, err
}

func (p params) exchange(ctx context.Context, bank copies.Source, from, to unit) (lang.Phrase, error) {
	bank.Check = func(data []byte) error {
		_, err := readRates(data)
		return err
	}
	data, caveat, err := bank.Read(ctx)
	if err != nil {
		return nil, err
	}
	r, err := readRates(data)
	for _, u := range []unit{from, to} {
		if err == nil && r.each[u.Code] <= 0 {
			err = replies.Say("no_rate").Text("currency", u.name).Err()
		}
	}
	if err != nil {
		return nil, err
	}
	result := written(p.Amount / r.each[from.Code] * r.each[to.Code])
	return lang.Join(" ", p.told(replies.Say("buys"), from, to, result).With("day", lang.Day(r.day)), caveat), nil
}
