package convert

import (
	"fmt"
	"testing"
	"time"

	"jarvis/internal/testbed/kittest"
	"jarvis/internal/testbed/tooltest"
)

func converting(h *kittest.Home, amount float64, from, to, of string) tooltest.Outcome {
	return h.CallJSON("convert", fmt.Sprintf(`{"amount":%v,"from":%q,"to":%q,"of":%q}`, amount, from, to, of))
}

func TestUnitsAreConvertedOffline(t *testing.T) {
	t.Parallel()
	h := kittest.New(t)
	converting(h, 5, "miles", "km", "").Gives("5 miles is 8.05 kilometres.")
	converting(h, 12, "inches", "feet", "").Gives("12 inches is 1 foot.")
	converting(h, 350, "°F", "Celsius", "").Gives("350 degrees Fahrenheit is 176.67 degrees Celsius.")
	converting(h, 32, "fahrenheit", "c", "").Gives("32 degrees Fahrenheit is 0 degrees Celsius.")
	converting(h, 10, "pounds", "kilos", "").Gives("10 pounds is 4.54 kilograms.")
	converting(h, 1, "cup", "ounces", "").Gives("1 cup is 8 fluid ounces.")
	converting(h, 1, "tbsp", "teaspoons", "").Gives("1 tablespoon is 3 teaspoons.")
	converting(h, 10, "mm", "km", "").Gives("10 millimetres is 0.00001 kilometres.")
	converting(h, 2, "cups", "grams", "flour").Gives("2 cups of flour is about 250 grams.")
	converting(h, 2, "cups", "grams", "").Fails("Of what?")
	converting(h, 2, "miles", "pounds", "").Fails("different things")
	converting(h, 2, "smoots", "feet", "").Fails("smoots")
}

const bankFile = `<?xml version="1.0" encoding="UTF-8"?>
<gesmes:Envelope xmlns:gesmes="http://www.gesmes.org/xml/2002-08-01" xmlns="http://www.ecb.int/vocabulary/2002-08-01/eurofxref">
<gesmes:subject>Reference rates</gesmes:subject><Cube><Cube time='2027-01-15'>
<Cube currency='USD' rate='1.25'/><Cube currency='GBP' rate='0.8'/><Cube currency='INR' rate='100'/></Cube></Cube></gesmes:Envelope>`

func TestCurrenciesComeWithTheirDayAndOutlastTheBanksServer(t *testing.T) {
	t.Parallel()
	h := kittest.New(t)
	var change func(string)
	h.Settings.Web.RatesURL, change = kittest.Serve(t, "")
	converting(h, 1, "euro", "dollars", "").Fails("cannot be read")
	change(bankFile)
	converting(h, 20, "dollars", "rupees", "").Gives("20 US dollars is 1600 Indian rupees, at the European Central Bank's rate of January 15.")
	converting(h, 1, "roubles", "euros", "").Fails("no rate for the Russian rouble")
	change("")
	h.AgeCopies(30 * time.Hour)
	converting(h, 10, "pounds", "EUR", "").Succeeds("12.5 euros", "January 15", "ago")
}
