package config

import (
	"cmp"
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// Choice is a setting with the values that a view offers for it.
type Choice struct {
	Key     string   `json:"key"`
	Title   string   `json:"title"`
	Current string   `json:"current"`
	Options []Option `json:"options"`
}

// Option is one value of a Choice.
type Option struct {
	Value string `json:"value"`
	Label string `json:"label"`
}

// Texts gives each setting of one value as SetText takes it, by keys such as "speak.muted".
func (c Config) Texts() map[string]string {
	texts := map[string]string{}
	for section, fields := range reflect.ValueOf(c).Fields() {
		if fields.Kind() != reflect.Struct {
			continue
		}
		for field, value := range fields.Fields() {
			if value.Kind() != reflect.Map && value.Kind() != reflect.Slice {
				texts[section.Tag.Get("toml")+"."+field.Tag.Get("toml")] = fmt.Sprint(value)
			}
		}
	}
	return texts
}

// CheckKey fails unless Texts has the key.
func CheckKey(key string) error {
	if _, plain := Default().Texts()[key]; plain {
		return nil
	}
	if _, known := settingKinds()[key]; known {
		return fmt.Errorf("%s is changed in config.toml only", key)
	}
	return fmt.Errorf("there is no setting %q%s", key, suggestion(key))
}

// SetText is Set for a value as it is typed into a form or a command line.
func SetText(path, key, text string) error {
	if err := CheckKey(key); err != nil {
		return err
	}
	text = strings.TrimSpace(text)
	switch kind := settingKinds()[key]; kind {
	case reflect.String:
		return Set(path, key, text)
	case reflect.Bool:
		spelt := map[string]string{"on": "true", "off": "false"}[strings.ToLower(text)]
		if on, err := strconv.ParseBool(cmp.Or(spelt, text)); err == nil {
			return Set(path, key, on)
		}
	case reflect.Int:
		if n, err := strconv.Atoi(text); err == nil {
			return Set(path, key, n)
		}
	default:
		if x, err := strconv.ParseFloat(text, 64); err == nil {
			return Set(path, key, x)
		}
	}
	return fmt.Errorf("%s must be %s, and not %.40q", key, kindNames[settingKinds()[key]], text)
}
