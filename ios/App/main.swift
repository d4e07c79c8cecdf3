// No app delegate: winit calls UIApplicationMain itself.
#if DONUT_VENDORS
donut_set_vendor_handler { json in Vendors.receive(String(cString: json)) }
#endif
donut_main()
