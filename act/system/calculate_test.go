package system

import (
	"strings"
	"testing"
)

func TestSumsAreTakenAsPeopleWriteThem(t *testing.T) {
	t.Parallel()
	for expression, want := range map[string]string{
		"2 + 3 * 4": "14", "7/2": "3.5", "0.1+0.2": "0.3", "-2^2": "-4", "2**3**2": "512", "10 % 3": "1",
		"15% of 80": "12", "200 * 5%": "10", "100+10%": "110", "250 - 15%": "212.5", "50 + 50 + 10% - 10%": "99",
		"1,234,567 + 1,00,000": "1334567", "3 x 4 × 2 ÷ 8 =": "3",
		"Sqrt(144) + abs(-1)": "13", "factorial(5)": "120", "round(pi)": "3", "010+1": "11", "0*-1": "0",
		"9999999999 * 9999999999": "9.999999998e+19", "100000000000000000000 / 1e18": "100",
	} {
		got, err := calculate(expression)
		if err != nil || digits(got, 15) != want {
			t.Errorf("%s = %s (%v), want %s", expression, digits(got, 15), err, want)
		}
	}
}

func TestWhatHasNoAnswerIsExplained(t *testing.T) {
	t.Parallel()
	for expression, want := range map[string]string{
		"1/0": "by zero", "sqrt(-1)": "no answer", "9^9^9": "too large", "2 +": "not a sum", "1,5 + 1": "not a sum",
		"1..1000000000": "not arithmetic", `__import__("os")`: "not arithmetic", "x": "not arithmetic",
		"sqrt(1, 2, 3)": "sqrt with 3 values is not arithmetic",
	} {
		_, err := calculate(expression)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", expression, err, want)
		}
	}
}
