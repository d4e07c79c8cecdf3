<?xml version="1.0" encoding="utf-8"?>
<manifest xmlns:android="http://schemas.android.com/apk/res/android"
    xmlns:tools="http://schemas.android.com/tools">

    <uses-permission android:name="android.permission.ACCESS_NETWORK_STATE" />
    <uses-permission android:name="com.google.android.gms.permission.AD_ID" />

    <!-- Ads play video. The keys are string resources, since a literal of digits would become a number. -->
    <application android:hardwareAccelerated="true">
        <meta-data android:name="donut.levelplay_app_key" android:value="@string/donut_levelplay_app_key" />
        <meta-data android:name="donut.levelplay_rewarded" android:value="@string/donut_levelplay_rewarded" />
        <meta-data android:name="donut.levelplay_interstitial" android:value="@string/donut_levelplay_interstitial" />
        <meta-data android:name="donut.levelplay_banner" android:value="@string/donut_levelplay_banner" />
        <meta-data android:name="donut.appsflyer_key" android:value="@string/donut_appsflyer_key" />
        <meta-data android:name="com.facebook.sdk.ApplicationId" android:value="@string/donut_facebook_app_id" />
        <meta-data android:name="com.facebook.sdk.ClientToken" android:value="@string/donut_facebook_client_token" />

        <!-- Facebook waits for consent. -->
        <meta-data android:name="com.facebook.sdk.AutoInitEnabled" android:value="false" />
        <meta-data android:name="com.facebook.sdk.AutoLogAppEventsEnabled" android:value="false" />
        <meta-data android:name="com.facebook.sdk.AdvertiserIDCollectionEnabled" android:value="false" />
        <!-- It would otherwise collect the titles and layouts of screens. -->
        <meta-data android:name="com.facebook.sdk.AutoLogMetaDataEnabled" android:value="false" />
        <meta-data android:name="com.facebook.sdk.AutoLogProductImprovementEnabled" android:value="false" />
        <provider
            android:name="com.facebook.internal.FacebookInitProvider"
            android:authorities="${applicationId}.FacebookInitProvider"
            tools:node="remove" />
    </application>
</manifest>
