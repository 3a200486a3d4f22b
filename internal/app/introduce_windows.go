package app

func introduce() {}
